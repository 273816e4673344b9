// Finds the items of JSON text without parsing them: the objects in a list, objects that follow
// each other as in JSONL, and the objects in the "hits", "items" or "references" of an outer
// object.
#pragma once

#include "indexer/base/text.h"

// Where the next item would stand.
typedef enum { JSON_AT_TOP, JSON_LIST_START, JSON_AFTER_ITEM, JSON_AFTER_COMMA } JsonPosition;

// Start with {.source = text}. To go on with more text, keep `position` and `is_wrapped`.
typedef struct {
  Text source;
  bool has_more; // The source is only the start of the text.
  size_t at;
  JsonPosition position;
  bool is_wrapped; // The list is within an outer object.
} JsonItems;

typedef struct {
  Text span;           // a part of the source
  const char *problem; // What stands at `span` is no item. The rest of the source is passed over.
  bool is_line;        // It is a line of JSONL, so a fault in it does not affect the others.
} JsonItem;

// False at the end, or where more text is needed.
bool json_items_next(JsonItems *items, JsonItem *item);
// Whether the start of a file looks like CSL-JSON or pubdex's own JSON.
bool json_has_items(Text head);
