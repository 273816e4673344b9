// A list whose entries are each a key with a payload. A Catalog adds them, and finds them by key.
#pragma once

#include "indexer/base/list.h"

static inline Text list_key(const List *list, uint32_t id) {
  Text entry = list_at(list, id);
  return take_sized(&entry);
}

static inline Text list_payload(const List *list, uint32_t id) {
  Text entry = list_at(list, id);
  take_sized(&entry);
  return entry;
}

typedef struct {
  Buffer bytes;
  union {
    ListEnds list;
    Ids ends; // one for each entry
  };
  uint64_t *slots; // the key's hash above its number + 1
  size_t slot_count;
} Catalog;

static inline List catalog_list(const Catalog *catalog) {
  return list_view(buffer_text(&catalog->bytes), &catalog->list);
}

static inline uint32_t catalog_hash(Text key) {
  return (uint32_t)text_hash(key, 0);
}

// Fills an empty catalog with another's entries.
void catalog_load(Catalog *catalog, const List *list);
// The key's number, or NO_ID.
uint32_t catalog_find(const Catalog *catalog, Text key);
// Asks for what finding the key will read first.
void catalog_prefetch(const Catalog *catalog, Text key);
// The same as catalog_find, for the key with `hashes[at]`. It asks for what the next few will need,
// so that their cache misses overlap.
uint32_t catalog_find_in_turn(const Catalog *catalog, Text key, const Ids *hashes, size_t at);
// Adds a key that is not there yet.
uint32_t catalog_add(Catalog *catalog, Text key, Text payload);
uint32_t catalog_intern(Catalog *catalog, Text key);
Text catalog_key(const Catalog *catalog, uint32_t id);
// Frees what finding needs; the entries stay.
void catalog_seal(Catalog *catalog);
void catalog_free(Catalog *catalog);
