// People as text and as JSON.
#pragma once

#include "search/people/people.h"
#include "search/render/terminal.h"

// One person is shown in full, and several in brief.
void people_write_text(const Terminal *terminal, const People *people, Buffer *out);
void people_write_json(Text query, const People *people, size_t most_coauthors, Buffer *out);
