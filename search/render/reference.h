// Records and replies as text that reads like a list of references.
#pragma once

#include "search/pubdex.h"
#include "search/render/terminal.h"

// A hit has its matches and a number from 1. A record on its own has neither, and is shown in full.
void reference_write(const Terminal *terminal, const Record *record, Matches *matches,
                     size_t number, Buffer *out);
// Appends "SOSP (12), OSDI (7) and 30 more" to a paragraph.
void line_add_counted(Buffer *line, const CountedValues *counted, size_t most);
// The hits, after notices such as that the query was corrected, and before the facets and total.
bool reply_write_text(const Terminal *terminal, Searcher *searcher, const SearchRequest *request,
                      const SearchReply *reply, Buffer *out, Error *error);
