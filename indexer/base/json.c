#include "indexer/base/json.h"

#include "indexer/base/cpu.h"

#include <json.h>

static void start_value(Json *json, const char *name) {
  Text key = text_of(name);
  RESERVE(*json->out, key.size + 4);
  char *end = json->out->items + json->out->count;
  if (json->needs_comma)
    *end++ = ',';
  if (name) {
    *end++ = '"';
    end = mempcpy(mempcpy(end, key.data, key.size), "\":", 2);
  }
  json->out->count = (size_t)(end - json->out->items);
  json->needs_comma = true;
}

void json_open(Json *json, const char *name, char bracket) {
  start_value(json, name);
  buffer_add_byte(json->out, bracket);
  json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
  buffer_add_byte(json->out, bracket);
  json->needs_comma = true;
}

// The text must be followed by room for sixteen bytes.
static bool is_plain_ascii(char *text, size_t size) {
  memset(text + size, ' ', sizeof(Bytes));
  Bytes special = {0};
  for (size_t i = 0; i < size; i += sizeof(Bytes)) {
    Bytes c = bytes_load(text + i);
    special |= (c < ' ') | (c == '"') | (c == '\\') | (c == 0x7F);
  }
  return bytes_first_set(special) == sizeof(Bytes);
}

static bool is_verbatim(Text text) {
  unsigned char special = 0;
  for (size_t i = 0; i < text.size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    special |= (c < ' ') | (c == '"') | (c == '\\') | (c == 0x7F) | (c == 0xC2);
  }
  return !special && text_is_utf8(text);
}

static void add_escaped(Buffer *out, Text text) {
  json_object *string = must_exist(json_object_new_string_len(text.data, (int)text.size));
  for (Text rest = text_of(json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
       rest.size;) {
    int32_t c = text_next_character(&rest);
    if (c >= 0x7F && c < 0xA0) // JSON allows these controls, but some terminals obey them.
      buffer_printf(out, "\\u%04x", (unsigned)c);
    else
      buffer_add_character(out, c);
  }
  json_object_put(string);
}

void json_text(Json *json, const char *name, Text text) {
  start_value(json, name);
  RESERVE(*json->out, 1 + text.size + sizeof(Bytes));
  char *quoted = json->out->items + json->out->count;
  if (text.size)
    memcpy(quoted + 1, text.data, text.size);
  if (!is_plain_ascii(quoted + 1, text.size) && !is_verbatim(text)) {
    add_escaped(json->out, text);
    return;
  }
  quoted[0] = quoted[1 + text.size] = '"';
  json->out->count += text.size + 2;
}

void json_name(Json *json, Text name) {
  json_text(json, NULL, name);
  buffer_add_byte(json->out, ':');
  json->needs_comma = false;
}

void json_optional(Json *json, const char *name, Text text) {
  if (text.size)
    json_text(json, name, text);
}

void json_flag(Json *json, const char *name, bool value) {
  start_value(json, name);
  buffer_add(json->out, value ? TEXT("true") : TEXT("false"));
}

void json_number(Json *json, const char *name, uint64_t number) {
  start_value(json, name);
  buffer_add(json->out, text_of_number(number, &(Digits){0}));
}

void json_decimal(Json *json, const char *name, double number) {
  uint64_t thousandths = (uint64_t)(number * 1000 + 0.5);
  json_number(json, name, thousandths / 1000);
  buffer_add_byte(json->out, '.');
  buffer_add(json->out, text_from(text_of_number(1000 + thousandths % 1000, &(Digits){0}), 1));
}
