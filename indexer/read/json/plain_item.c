#include "indexer/read/json/plain_item.h"

#include "indexer/base/buffer.h"
#include "indexer/read/json/items.h"

enum { MAX_DEPTH = 8 };

typedef struct {
  Text rest;
  JsonValues *open; // the parts so far of the lists and objects that are not closed yet
  Arena *arena;
} Scanner;

static inline bool take_sign(Scanner *scanner, char sign) {
  for (char c; (c = text_at(scanner->rest, 0)) != sign; take_bytes(&scanner->rest, 1))
    if (c != ' ' && c != '\n' && c != '\t' && c != '\r')
      return false;
  take_bytes(&scanner->rest, 1);
  return true;
}

// After the opening quote.
static inline bool take_string(Scanner *scanner, Text *string) {
  *string = take_bytes(&scanner->rest, json_plain_size(scanner->rest));
  return text_at(take_bytes(&scanner->rest, 1), 0) == '"';
}

static bool take_word(Scanner *scanner, JsonValue *value) {
  size_t size = 0;
  while (is_alnum(text_at(scanner->rest, size)))
    size++;
  Text word = take_bytes(&scanner->rest, size);
  uint64_t number;
  if (text_to_number(word, &number)) {
    value->text = word;
    value->is_true = number;
    return size == 1 || *word.data != '0';
  }
  value->is_true = text_equal(word, TEXT("true"));
  if (text_equal(word, TEXT("null")))
    value->kind = JSON_NULL;
  return value->is_true || value->kind == JSON_NULL || text_equal(word, TEXT("false"));
}

static bool take_value(Scanner *scanner, Text name, unsigned depth);

// After the opening bracket.
static bool take_parts(Scanner *scanner, JsonValue *value, unsigned depth) {
  char closing = value->kind == JSON_OBJECT ? '}' : ']';
  JsonValues *open = scanner->open;
  size_t first = open->count;
  while (!take_sign(scanner, closing)) {
    Text name = NO_TEXT;
    if ((open->count > first && !take_sign(scanner, ',')) ||
        (value->kind == JSON_OBJECT &&
         !(take_sign(scanner, '"') && take_string(scanner, &name) && take_sign(scanner, ':'))) ||
        depth == MAX_DEPTH || !take_value(scanner, name, depth + 1))
      return false;
  }
  value->parts.count = open->count - first;
  size_t bytes = value->parts.count * sizeof *value;
  if (bytes)
    value->parts.items = memcpy(arena_allocate(scanner->arena, bytes), open->items + first, bytes);
  open->count = first;
  return true;
}

// Adds it to the open parts.
static bool take_value(Scanner *scanner, Text name, unsigned depth) {
  JsonValue value = {JSON_SCALAR, .name = name, .text = NO_TEXT};
  bool taken;
  if (take_sign(scanner, '"')) {
    taken = take_string(scanner, &value.text);
    value.is_true = value.text.size;
  } else {
    value.kind = take_sign(scanner, '{')   ? JSON_OBJECT
                 : take_sign(scanner, '[') ? JSON_LIST
                                           : JSON_SCALAR;
    taken =
        value.kind == JSON_SCALAR ? take_word(scanner, &value) : take_parts(scanner, &value, depth);
  }
  PUSH(*scanner->open, value);
  return taken;
}

bool plain_item_read(Text text, JsonValues *scratch, Arena *arena, JsonValue *value) {
  Scanner scanner = {text, scratch, arena};
  scratch->count = 0;
  if (!take_value(&scanner, NO_TEXT, 0) || scanner.rest.size)
    return false;
  *value = LAST(*scratch);
  return true;
}
