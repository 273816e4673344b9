// A parsed item, and what the two kinds of item ask of it. Each function takes NULL for a value
// that is missing.
#pragma once

#include "indexer/base/error.h"
#include "indexer/format/record.h"

typedef enum { JSON_NULL, JSON_SCALAR, JSON_LIST, JSON_OBJECT } JsonKind;

typedef struct JsonValue {
  JsonKind kind;
  bool is_true; // or a number other than 0, or a string that is not empty
  Text name;    // of a member
  Text text;    // a string, or a number's digits
  ARRAY(struct JsonValue) parts;
} JsonValue;

// The last member of that name, unless it is null.
const JsonValue *json_member(const JsonValue *object, const char *name);
// A string, a number's digits, or the first of a list. Anything else is empty.
Text json_value_text(const JsonValue *value);
Text json_member_text(const JsonValue *object, const char *name);
bool json_member_is_true(const JsonValue *object, const char *name);
// A list has its own length, null has none, and any other value counts as a list of itself.
size_t json_list_size(const JsonValue *list);
const JsonValue *json_list_at(const JsonValue *list, size_t index);

void csl_item_record(const JsonValue *item, Record *record);
bool own_item_record(const JsonValue *item, Record *record, Error *error);
