// Records and replies as text that reads like a list of references.
#pragma once

#include "search/pubdex.h"
#include "search/render/terminal.h"

// A hit has its matches and a number from 1. A record on its own has neither, and is shown in full.
void reference_write(const Terminal *terminal, const Record *record, Matches *matches,
                     size_t number, Buffer *out);
// What precedes the hits: that the query was corrected, or matches only in part.
void reference_write_notice(const Terminal *terminal, const SearchReply *reply, Buffer *out);
// What follows them: the total and the facets.
void reference_write_summary(const Terminal *terminal, const SearchRequest *request,
                             const SearchReply *reply, Buffer *out);
