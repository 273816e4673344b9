#include "indexer/read/json/values.h"

static const JsonValue *unless_null(const JsonValue *value) {
  return value && value->kind != JSON_NULL ? value : NULL;
}

const JsonValue *json_member(const JsonValue *object, const char *name) {
  Text wanted = text_of(name);
  for (size_t i = object && object->kind == JSON_OBJECT ? object->parts.count : 0; i-- > 0;)
    if (text_equal(object->parts.items[i].name, wanted))
      return unless_null(&object->parts.items[i]);
  return NULL;
}

size_t json_list_size(const JsonValue *list) {
  return !unless_null(list) ? 0 : list->kind == JSON_LIST ? list->parts.count : 1;
}

const JsonValue *json_list_at(const JsonValue *list, size_t index) {
  if (index >= json_list_size(list))
    return NULL;
  return list->kind == JSON_LIST ? unless_null(&list->parts.items[index]) : list;
}

Text json_value_text(const JsonValue *value) {
  value = json_list_at(value, 0);
  return value ? value->text : NO_TEXT;
}

Text json_member_text(const JsonValue *object, const char *name) {
  return json_value_text(json_member(object, name));
}

bool json_member_is_true(const JsonValue *object, const char *name) {
  const JsonValue *member = json_member(object, name);
  return member && member->is_true;
}
