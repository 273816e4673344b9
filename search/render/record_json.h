// Records and search replies as JSON. docs/output.md has the fields.
#pragma once

#include "indexer/base/json.h"
#include "search/pubdex.h"

void record_write_json(const Record *record, Buffer *out);
// One value of a facet, or a suggestion.
void counted_write_json(Json *json, Text value, uint32_t count);
// With `highlights`, each hit also has its parts with their matches marked.
bool reply_write_json(Searcher *searcher, const SearchRequest *request, const SearchReply *reply,
                      bool highlights, Buffer *out, Error *error);
