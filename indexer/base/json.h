// Writes JSON as a stream. json-c spells the strings that need escapes; building its trees for
// whole replies would take longer than most searches do. `name` is NULL within an array or at the
// top.
#pragma once

#include "indexer/base/buffer.h"

typedef struct {
  Buffer *out;
  bool needs_comma;
} Json;

void json_open(Json *json, const char *name, char bracket);
void json_close(Json *json, char bracket);
// Invalid UTF-8 becomes U+FFFD.
void json_text(Json *json, const char *name, Text text);
// Names the next value, which then takes NULL as its name. It is for names that may need escapes.
void json_name(Json *json, Text name);
// Leaves an empty text out.
void json_optional(Json *json, const char *name, Text text);
void json_flag(Json *json, const char *name, bool value);
void json_number(Json *json, const char *name, uint64_t number);
// Of a number that is not negative, with three decimals.
void json_decimal(Json *json, const char *name, double number);
