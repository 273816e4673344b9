// Borrowed runs of bytes. They are not NUL-terminated.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  const char *data;
  size_t size;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
#define NO_TEXT TEXT("")
#define BYTE_ORDER_MARK TEXT("\xEF\xBB\xBF")
// The arguments for printf's "%.*s".
#define TEXT_ARGS(text) (int)(text).size, (text).size ? (text).data : ""
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define NO_ID UINT32_MAX

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
static inline bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
static inline bool is_letter(char c) {
  return (unsigned)((c | 32) - 'a') < 26;
}
static inline bool is_alnum(char c) {
  return is_letter(c) || is_digit(c);
}
static inline bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
static inline bool is_ascii(char c) {
  return (unsigned char)c < 0x80;
}
// Printable ASCII other than the space.
static inline bool is_graphic(char c) {
  return c > ' ' && c < '\x7F';
}
static inline bool is_one_of(char c, const char *set) {
  return c && strchr(set, c);
}
static inline char to_lower(char c) {
  return (char)(is_upper(c) ? c | 32 : c);
}
static inline char to_upper(char c) {
  return (char)(is_letter(c) ? c & ~32 : c);
}

static inline Text text_of(const char *string) {
  return string ? (Text){string, strlen(string)} : NO_TEXT;
}
static inline Text text_between(const char *start, const char *end) {
  return (Text){start, (size_t)(end - start)};
}
static inline const char *text_end(Text text) {
  return text.size ? text.data + text.size : text.data;
}
static inline Text text_head(Text text, size_t size) {
  return (Text){text.data, MIN(size, text.size)};
}
static inline Text text_from(Text text, size_t start) {
  return start < text.size ? (Text){text.data + start, text.size - start}
                           : (Text){text_end(text), 0};
}
// The byte at `index`, or NUL past the end.
static inline char text_at(Text text, size_t index) {
  return (char)(index < text.size ? text.data[index] : 0);
}
static inline char text_last(Text text) {
  return text_at(text, text.size - 1);
}
static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}
static inline bool text_starts(Text text, Text start) {
  return text_equal(text_head(text, start.size), start);
}
static inline bool text_ends(Text text, Text end) {
  return !end.size || (text.size >= end.size && text_last(text) == text_last(end) &&
                       !memcmp(text.data + text.size - end.size, end.data, end.size));
}

// Functions named "caseless" ignore the case of ASCII letters only.
bool text_equal_caseless(Text a, Text b);
int text_compare(Text a, Text b);
// The position of the first `needle`, or text.size.
size_t text_find(Text text, Text needle);
bool text_contains(Text text, Text needle);
// What follows the last `separator`; the whole text if there is none.
Text text_after_last(Text text, char separator);
Text text_trim(Text text);
// These remove a start (caseless) or an end, and say whether it was there.
bool text_skip(Text *text, Text start);
static inline bool text_drop(Text *text, Text end) {
  if (!text_ends(*text, end))
    return false;
  text->size -= end.size;
  return true;
}
// Takes what stands before the next `separator` off `rest`, and the separator too.
Text text_split(Text *rest, char separator);
// Takes the next run of non-space bytes off `rest`.
Text text_next_field(Text *rest);
size_t text_count(Text text, char byte);
// Reads a whole number of up to 18 digits.
bool text_to_number(Text text, uint64_t *number);
typedef struct {
  char room[20];
} Digits;
Text text_of_number(uint64_t number, Digits *digits);
// The index of `text` (caseless) in `names`, or -1.
int text_choice(Text text, const char *const *names, size_t count);
uint64_t text_hash(Text text, uint64_t seed);
// Another hash, which is quicker for texts of kilobytes.
uint64_t long_text_hash(Text text, uint64_t seed);

bool text_is_ascii(Text text);
bool text_is_utf8(Text text);
// Takes one character off a non-empty text. An invalid byte reads as U+FFFD.
int32_t text_next_character(Text *text);
// Shortens a text to at most `size` bytes without splitting a character.
Text text_clip(Text text, size_t size);
