#include "indexer/read/json/item_record.h"

#include "indexer/read/chunk.h"
#include "indexer/read/json/values.h"
#include "indexer/text/encoding.h"

size_t json_list_size(json_object *list) {
  return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : list != NULL;
}

json_object *json_list_at(json_object *list, size_t index) {
  return json_object_is_type(list, json_type_array) ? json_object_array_get_idx(list, index)
         : index                                    ? NULL
                                                    : list;
}

Text json_value_text(json_object *value) {
  value = json_list_at(value, 0);
  json_type type = json_object_get_type(value);
  if (type == json_type_string)
    return (Text){json_object_get_string(value), (size_t)json_object_get_string_len(value)};
  Text number = type == json_type_int || type == json_type_double
                    ? text_of(json_object_get_string(value))
                    : NO_TEXT;
  text_drop(&number, TEXT(".0")); // as data frames write a year
  return number;
}

Text json_member_text(json_object *object, const char *name) {
  return json_value_text(json_object_object_get(object, name));
}

static bool is_own(json_object *item) {
  static const char *const csl_names[] = {"id", "author", "issued", "container-title"};
  for (size_t i = 0; i < COUNT(csl_names); i++)
    if (json_object_object_get(item, csl_names[i]))
      return false;
  return json_object_object_get(item, "key") || json_object_object_get(item, "authors") ||
         json_object_object_get(item, "year");
}

static bool parse(JsonReader *reader, Text item, Error *error) {
  // Not in strict mode, in which json-c 0.18 refuses every character outside ASCII.
  if (!reader->tokener)
    reader->tokener = must_exist(json_tokener_new_ex(MAX_NESTING));
  json_object_put(reader->item);
  reader->item = NULL;
  reader->fault_at = 0;
  if (item.size > MAX_RECORD_BYTES)
    return FAIL(error, "an item is longer than the limit of %d MiB", MAX_RECORD_BYTES >> 20);
  if (!text_is_utf8(item)) {
    Text rest = item, line;
    while (text_is_utf8(line = text_split(&rest, '\n')))
      reader->fault_at += line.size + 1;
    return FAIL(error, "%s", encoding_fault_of_bytes(line));
  }
  json_tokener_reset(reader->tokener);
  reader->item = json_tokener_parse_ex(reader->tokener, item.data, (int)item.size);
  enum json_tokener_error fault = json_tokener_get_error(reader->tokener);
  if (fault == json_tokener_success)
    return json_object_is_type(reader->item, json_type_object) ||
           FAIL(error, "an item should start with {");
  reader->fault_at = MIN(json_tokener_get_parse_end(reader->tokener), item.size);
  return FAIL(error, "it is not valid JSON: %s",
              fault == json_tokener_continue ? "the item is not closed"
                                             : json_tokener_error_desc(fault));
}

bool json_item_record(JsonReader *reader, Text item, Record *record, Error *error) {
  record_clear(record);
  if (!parse(reader, item, error))
    return false;
  reader->type = json_member_text(reader->item, "type");
  reader->is_own = is_own(reader->item);
  if (reader->is_own)
    return own_item_record(reader->item, record, error);
  csl_item_record(reader->item, record);
  return true;
}

void json_reader_free(JsonReader *reader) {
  json_object_put(reader->item);
  if (reader->tokener)
    json_tokener_free(reader->tokener);
}
