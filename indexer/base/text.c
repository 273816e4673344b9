#include "indexer/base/text.h"

#include "indexer/base/cpu.h"

#include <utf8proc.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

bool text_equal_caseless(Text a, Text b) {
  if (a.size != b.size)
    return false;
  for (size_t i = 0; i < a.size; i++)
    if (to_lower(a.data[i]) != to_lower(b.data[i]))
      return false;
  return true;
}

int text_compare(Text a, Text b) {
  size_t common = MIN(a.size, b.size);
  int order = common ? memcmp(a.data, b.data, common) : 0;
  return order ? order : COMPARE(a.size, b.size);
}

size_t text_find(Text text, Text needle) {
  const char *found = text.size ? memmem(text.data, text.size, needle.data, needle.size) : NULL;
  return found ? (size_t)(found - text.data) : text.size;
}

bool text_contains(Text text, Text needle) {
  return text_find(text, needle) < text.size;
}

Text text_after_last(Text text, char separator) {
  const char *found = text.size ? memrchr(text.data, separator, text.size) : NULL;
  return found ? text_between(found + 1, text_end(text)) : text;
}

Text text_trim(Text text) {
  while (is_space(text_at(text, 0)))
    text = text_from(text, 1);
  while (is_space(text_last(text)))
    text.size--;
  return text;
}

bool text_skip(Text *text, Text start) {
  if (!text_starts(*text, start) && !text_equal_caseless(text_head(*text, start.size), start))
    return false;
  *text = text_from(*text, start.size);
  return true;
}

Text text_split(Text *rest, char separator) {
  const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
  Text head = found ? text_between(rest->data, found) : *rest;
  *rest = text_from(*rest, head.size + 1);
  return head;
}

Text text_next_field(Text *rest) {
  *rest = text_trim(*rest);
  Text field = text_head(*rest, 0);
  while (field.size < rest->size && !is_space(rest->data[field.size]))
    field.size++;
  *rest = text_from(*rest, field.size);
  return field;
}

size_t text_count(Text text, char byte) {
  enum { RUN = 240 }; // Its count fits a byte, so the compiler need not widen each.
  size_t count = 0;
  for (; text.size >= RUN; text = text_from(text, RUN)) {
    uint8_t in_run = 0;
    for (size_t i = 0; i < RUN; i++)
      in_run = (uint8_t)(in_run + (text.data[i] == byte));
    count += in_run;
  }
  for (size_t i = 0; i < text.size; i++)
    count += text.data[i] == byte;
  return count;
}

bool text_to_number(Text text, uint64_t *number) {
  if (!text.size || text.size > 18)
    return false;
  uint64_t value = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (!is_digit(text.data[i]))
      return false;
    value = value * 10 + (uint64_t)(text.data[i] - '0');
  }
  *number = value;
  return true;
}

Text text_of_number(uint64_t number, Digits *digits) {
  char *end = digits->room + sizeof digits->room, *start = end;
  do
    *--start = (char)('0' + number % 10);
  while (number /= 10);
  return text_between(start, end);
}

int text_choice(Text text, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (names[i] && to_lower(*names[i]) == to_lower(text_at(text, 0)) &&
        text_equal_caseless(text, text_of(names[i])))
      return (int)i;
  return -1;
}

__attribute__((flatten)) uint64_t text_hash(Text text, uint64_t seed) {
  // XXH3 only XORs its seed into a short text, so seeds that count would collide with texts that
  // do.
  return XXH3_64bits_withSeed(text.data, text.size, seed * UINT64_C(0x9E3779B97F4A7C15));
}

bool text_is_ascii(Text text) {
  uint64_t all = 0, eight;
  if (text.size < sizeof eight)
    for (size_t i = 0; i < text.size; i++)
      all |= (unsigned char)text.data[i];
  else
    for (size_t i = 0; i < text.size; i += sizeof eight) {
      memcpy(&eight, text.data + MIN(i, text.size - sizeof eight), sizeof eight);
      all |= eight;
    }
  return !(all & UINT64_C(0x8080808080808080));
}

static ptrdiff_t decode(Text text, int32_t *character) {
  return utf8proc_iterate((const uint8_t *)text.data, (ptrdiff_t)text.size, character);
}

bool text_is_utf8(Text text) {
  if (text_is_ascii(text))
    return true;
  while (text.size) {
    int32_t character;
    ptrdiff_t size = text.size >= sizeof(Bytes) ? bytes_first_set(bytes_load(text.data) < 0)
                                                : is_ascii(*text.data);
    if (!size)
      size = decode(text, &character);
    if (size <= 0)
      return false;
    text = text_from(text, (size_t)size);
  }
  return true;
}

int32_t text_next_character(Text *text) {
  int32_t character = (unsigned char)text_at(*text, 0);
  ptrdiff_t size = character < 0x80 ? 1 : decode(*text, &character);
  *text = text_from(*text, size > 0 ? (size_t)size : 1);
  return size > 0 ? character : 0xFFFD;
}

Text text_clip(Text text, size_t size) {
  while (size && (text_at(text, size) & 0xC0) == 0x80)
    size--;
  return text_head(text, size);
}
