// Records as JSON. docs/output.md has the fields.
#pragma once

#include "indexer/base/json.h"
#include "search/pubdex.h"

// `name` is NULL within an array or at the top.
void record_write_json(Json *json, const char *name, const Record *record);
// The same, into an object that is open.
void record_write_members(Json *json, const Record *record);
