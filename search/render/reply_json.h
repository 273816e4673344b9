// Replies as JSON. docs/output.md has the fields.
#pragma once

#include "search/render/record_json.h"

// The values of a facet, or suggestions.
void counted_write_json(Json *json, const char *name, const CountedValues *values);
// An empty list is left out.
void texts_write_json(Json *json, const char *name, const Texts *texts);
// When the index last changed, as "updated": "2026-06-01T03:00:00Z".
void updated_write_json(Json *json, const PubdexInfo *info);
// With `highlights`, each hit also has its parts with their matches marked.
bool reply_write_json(Searcher *searcher, const SearchRequest *request, const SearchReply *reply,
                      bool highlights, Buffer *out, Error *error);
