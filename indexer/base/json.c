#include "indexer/base/json.h"

#include "indexer/base/wide.h"

#include <json.h>

ALWAYS_INLINE void start_value(Json *json, const char *name) {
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

// These copy a text, and say whether it is ASCII that needs no escape. They may write OVERRUN bytes
// past its end.
enum { OVERRUN = 64 };

#ifdef WIDE
WIDE static bool wide_copy(char *to, Text text) {
  uint64_t special = 0;
  for (size_t at = 0; at < text.size; at += OVERRUN) {
    uint64_t present = _bzhi_u64(UINT64_MAX, (unsigned)MIN(text.size - at, OVERRUN));
    __m512i c = _mm512_mask_loadu_epi8(_mm512_set1_epi8(' '), present, text.data + at);
    _mm512_storeu_si512(to + at, c);
    special |= _mm512_cmplt_epi8_mask(c, _mm512_set1_epi8(' ')) |
               _mm512_cmpeq_epi8_mask(c, _mm512_set1_epi8('"')) |
               _mm512_cmpeq_epi8_mask(c, _mm512_set1_epi8('\\')) |
               _mm512_cmpeq_epi8_mask(c, _mm512_set1_epi8(0x7F));
  }
  return !special;
}
#endif

static bool plain_copy(char *to, Text text) {
  if (text.size)
    memcpy(to, text.data, text.size);
  memset(to + text.size, ' ', sizeof(Bytes));
  Bytes special = {0};
  for (size_t i = 0; i < text.size; i += sizeof(Bytes)) {
    Bytes c = bytes_load(to + i);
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
  RESERVE(*json->out, 2 + text.size + OVERRUN);
  char *quoted = json->out->items + json->out->count;
  if (!WIDE_OR_PLAIN(copy)(quoted + 1, text) && !is_verbatim(text)) {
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
