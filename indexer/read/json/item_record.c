#include "indexer/read/json/item_record.h"

#include "indexer/read/chunk.h"
#include "indexer/text/encoding.h"

#include <json.h>

static bool is_own(const JsonValue *item) {
  static const char *const csl_names[] = {"id", "author", "issued", "container-title"};
  for (size_t i = 0; i < COUNT(csl_names); i++)
    if (json_member(item, csl_names[i]))
      return false;
  return json_member(item, "key") || json_member(item, "authors") || json_member(item, "year");
}

static Text scalar_text(json_object *tree) {
  json_type type = json_object_get_type(tree);
  if (type == json_type_string)
    return (Text){json_object_get_string(tree), (size_t)json_object_get_string_len(tree)};
  Text number = type == json_type_int || type == json_type_double
                    ? text_of(json_object_get_string(tree))
                    : NO_TEXT;
  text_drop(&number, TEXT(".0")); // as data frames write a year
  return number;
}

// The tokener has limited its depth.
static JsonValue value_of(json_object *tree, Text name, Arena *arena) {
  JsonValue value = {tree ? JSON_SCALAR : JSON_NULL, json_object_get_boolean(tree), name,
                     scalar_text(tree)};
  JsonValue *parts = NULL;
  if (json_object_is_type(tree, json_type_array)) {
    value.kind = JSON_LIST;
    parts = arena_allocate(arena, json_object_array_length(tree) * sizeof *parts);
    for (size_t i = 0; i < json_object_array_length(tree); i++)
      parts[value.parts.count++] = value_of(json_object_array_get_idx(tree, i), NO_TEXT, arena);
  } else if (json_object_is_type(tree, json_type_object)) {
    value.kind = JSON_OBJECT;
    parts = arena_allocate(arena, (size_t)json_object_object_length(tree) * sizeof *parts);
    json_object_object_foreach (tree, key, member)
      parts[value.parts.count++] = value_of(member, text_of(key), arena);
  }
  value.parts.items = parts;
  return value;
}

static bool parse_unusual(JsonReader *reader, Text item, Arena *arena, JsonValue *value,
                          Error *error) {
  // Not in strict mode, in which json-c 0.18 refuses every character outside ASCII.
  if (!reader->tokener)
    reader->tokener = must_exist(json_tokener_new_ex(MAX_NESTING));
  json_object_put(reader->tree);
  json_tokener_reset(reader->tokener);
  reader->tree = json_tokener_parse_ex(reader->tokener, item.data, (int)item.size);
  *value = value_of(reader->tree, NO_TEXT, arena);
  enum json_tokener_error fault = json_tokener_get_error(reader->tokener);
  if (fault == json_tokener_success)
    return true;
  reader->fault_at = MIN(json_tokener_get_parse_end(reader->tokener), item.size);
  return FAIL(error, "it is not valid JSON: %s",
              fault == json_tokener_continue ? "the item is not closed"
                                             : json_tokener_error_desc(fault));
}

static bool parse(JsonReader *reader, Text item, Arena *arena, JsonValue *value, Error *error) {
  reader->fault_at = 0;
  if (item.size > MAX_RECORD_BYTES)
    return FAIL(error, "an item is longer than the limit of %d MiB", MAX_RECORD_BYTES >> 20);
  if (!text_is_utf8(item)) {
    Text rest = item, line;
    while (text_is_utf8(line = text_split(&rest, '\n')))
      reader->fault_at += line.size + 1;
    return FAIL(error, "%s", encoding_fault_of_bytes(line));
  }
  return ((text_at(item, 0) == '{' && plain_item_read(item, &reader->scratch, arena, value)) ||
          parse_unusual(reader, item, arena, value, error)) &&
         (value->kind == JSON_OBJECT || FAIL(error, "an item should start with {"));
}

bool json_item_record(JsonReader *reader, Text item, Record *record, Error *error) {
  record_clear(record);
  JsonValue value;
  if (!parse(reader, item, &record->arena, &value, error))
    return false;
  reader->type = json_member_text(&value, "type");
  reader->is_own = is_own(&value);
  if (reader->is_own)
    return own_item_record(&value, record, error);
  csl_item_record(&value, record);
  return true;
}

void json_reader_free(JsonReader *reader) {
  json_object_put(reader->tree);
  if (reader->tokener)
    json_tokener_free(reader->tokener);
  free(reader->scratch.items);
}
