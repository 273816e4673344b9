// Growable bytes, and the numbers and texts that are written to them and taken back off a Text.
#pragma once

#include "indexer/base/memory.h"

typedef VECTOR(char) Buffer;

static inline Text buffer_text(const Buffer *buffer) {
  return buffer->items ? (Text){buffer->items, buffer->count} : NO_TEXT;
}

// Appends `size` uninitialized bytes.
static inline char *buffer_extend(Buffer *buffer, size_t size) {
  RESERVE(*buffer, size);
  buffer->count += size;
  return buffer->items + buffer->count - size;
}

static inline void buffer_add(Buffer *buffer, Text text) {
  if (text.size)
    memcpy(buffer_extend(buffer, text.size), text.data, text.size);
}

static inline void buffer_add_byte(Buffer *buffer, int byte) {
  *buffer_extend(buffer, 1) = (char)byte;
}

#define BYTES_OF(value) ((Text){(const char *)&(value), sizeof(value)})
#define BYTES_IN(vector)                                                                           \
  ((Text){(const char *)(vector).items, (vector).count * sizeof *(vector).items})

static inline void buffer_add_varint(Buffer *buffer, uint64_t number) {
  RESERVE(*buffer, 10);
  for (; number >= 128; number >>= 7)
    buffer->items[buffer->count++] = (char)(number | 128);
  buffer->items[buffer->count++] = (char)number;
}

static inline void buffer_add_sized(Buffer *buffer, Text text) {
  buffer_add_varint(buffer, text.size);
  buffer_add(buffer, text);
}

// The takers never read past the text: they return zero or less instead.
static inline uint64_t take_varint(Text *text) {
  uint64_t number = 0;
  for (unsigned shift = 0; text->size; shift += 7) {
    unsigned char byte = (unsigned char)*text->data++;
    text->size--;
    number |= (uint64_t)(byte & 127) << (shift & 63);
    if (byte < 128)
      break;
  }
  return number;
}

static inline Text take_bytes(Text *text, size_t size) {
  Text head = text_head(*text, size);
  *text = text_from(*text, size);
  return head;
}

static inline Text take_sized(Text *text) {
  return take_bytes(text, take_varint(text));
}

static inline void take_into(Text *text, void *value, size_t size) {
  if (text->size >= size)
    memcpy(value, text->data, size);
  else
    memset(value, 0, size);
  *text = text_from(*text, size);
}

void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_add_character(Buffer *buffer, int32_t character);
void buffer_add_lowercase(Buffer *buffer, Text text);
// Makes a space of each control character, so that the text cannot command a terminal.
void buffer_add_printable(Buffer *buffer, Text text);
// Puts a NUL after the contents, without counting it.
const char *buffer_string(Buffer *buffer);
void buffer_free(Buffer *buffer);
