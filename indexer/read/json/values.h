// What the two kinds of item share.
#pragma once

#include "indexer/base/error.h"
#include "indexer/format/record.h"

#include <json.h>

// A string, a number's digits, or the first of a list. Anything else is empty.
Text json_value_text(json_object *value);
Text json_member_text(json_object *object, const char *name);
// A list has its own length, null has none, and any other value counts as a list of itself.
size_t json_list_size(json_object *list);
json_object *json_list_at(json_object *list, size_t index);

void csl_item_record(json_object *item, Record *record);
bool own_item_record(json_object *item, Record *record, Error *error);
