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

// Fills an empty catalog with another's entries.
void catalog_load(Catalog *catalog, const List *list);
// The key's number, or NO_ID.
uint32_t catalog_find(const Catalog *catalog, Text key);
// Asks for what finding the key will read first.
void catalog_prefetch(const Catalog *catalog, Text key);
// Some time after that, asks for the entry that is probably the key's.
void catalog_prefetch_entry(const Catalog *catalog, Text key);
// Adds a key that is not there yet.
uint32_t catalog_add(Catalog *catalog, Text key, Text payload);
uint32_t catalog_intern(Catalog *catalog, Text key);
Text catalog_key(const Catalog *catalog, uint32_t id);
// Frees what finding needs; the entries stay.
void catalog_seal(Catalog *catalog);
void catalog_free(Catalog *catalog);
