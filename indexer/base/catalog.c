#include "indexer/base/catalog.h"

#include "indexer/base/cpu.h"

static void place(Catalog *catalog, uint64_t slot) {
  size_t mask = catalog->slot_count - 1, at = slot >> 32 & mask;
  while (catalog->slots[at])
    at = (at + 1) & mask;
  catalog->slots[at] = slot;
}

static uint64_t slot_of(Text key, uint32_t id) {
  return (uint64_t)catalog_hash(key) << 32 | (id + 1);
}

static void make_room(Catalog *catalog) {
  uint64_t *old = catalog->slots;
  size_t old_count = catalog->slot_count, count = MAX(old_count, 64);
  while (catalog->ends.count * 4 > count * 3)
    count *= 2;
  if (count == old_count)
    return;
  catalog->slots = allocate_table(count, sizeof *catalog->slots);
  catalog->slot_count = count;
  for (size_t i = 0; i < old_count; i++)
    if (old[i])
      place(catalog, old[i]);
  free(old);
}

void catalog_load(Catalog *catalog, const List *list) {
  enum { AT_ONCE = 32 };
  RESERVE(catalog->bytes, list->bytes.size + list->bytes.size / 4);
  buffer_add(&catalog->bytes, list->bytes);
  list_ends_load(&catalog->list, list);
  make_room(catalog);
  for (uint32_t first = 0; first < list->count; first += AT_ONCE) {
    uint64_t slots[AT_ONCE];
    uint32_t count = MIN(list->count - first, AT_ONCE);
    for (uint32_t i = 0; i < count; i++) {
      slots[i] = slot_of(list_key(list, first + i), first + i);
      prefetch(&catalog->slots[slots[i] >> 32 & (catalog->slot_count - 1)]);
    }
    for (uint32_t i = 0; i < count; i++)
      place(catalog, slots[i]);
  }
}

// The first slot from `at` on that has this hash or is empty.
static inline size_t probe(const Catalog *catalog, size_t at, uint32_t hash) {
  size_t mask = catalog->slot_count - 1;
  while (catalog->slots[at & mask] && catalog->slots[at & mask] >> 32 != hash)
    at++;
  return at & mask;
}

static inline uint32_t id_in(const Catalog *catalog, size_t slot) {
  return (uint32_t)catalog->slots[slot] - 1;
}

static inline uint32_t find_hashed(const Catalog *catalog, Text key, uint32_t hash) {
  List list = catalog_list(catalog);
  for (size_t at = hash;; at++) {
    at = probe(catalog, at, hash);
    uint32_t id = id_in(catalog, at);
    if (id == NO_ID || text_equal(list_key(&list, id), key))
      return id;
  }
}

uint32_t catalog_find(const Catalog *catalog, Text key) {
  return catalog->slot_count ? find_hashed(catalog, key, catalog_hash(key)) : NO_ID;
}

void catalog_prefetch(const Catalog *catalog, Text key) {
  if (catalog->slot_count)
    prefetch(&catalog->slots[catalog_hash(key) & (catalog->slot_count - 1)]);
}

// The number in the hash's own slot or in the next, whichever has the hash; else 0.
static inline uint32_t likely_id(const Catalog *catalog, uint32_t hash) {
  size_t mask = catalog->slot_count - 1;
  uint64_t slot = catalog->slots[(hash + (catalog->slots[hash & mask] >> 32 != hash)) & mask];
  return (uint32_t)slot - (slot != 0);
}

uint32_t catalog_find_in_turn(const Catalog *catalog, Text key, const Ids *hashes, size_t at) {
  enum { BYTES_AHEAD = 4, ENDS_AHEAD = 8, SLOTS_AHEAD = 16 };
  if (!catalog->slot_count)
    return NO_ID;
  const uint32_t *hash = hashes->items + at, *ends = catalog->ends.items;
  if (at + SLOTS_AHEAD < hashes->count && catalog->ends.count) {
    prefetch(&catalog->slots[hash[SLOTS_AHEAD] & (catalog->slot_count - 1)]);
    prefetch(&ends[likely_id(catalog, hash[ENDS_AHEAD])]);
    prefetch(catalog->bytes.items + ends[MAX(likely_id(catalog, hash[BYTES_AHEAD]), 1) - 1]);
  }
  return find_hashed(catalog, key, *hash);
}

uint32_t catalog_add(Catalog *catalog, Text key, Text payload) {
  uint32_t id = (uint32_t)catalog->ends.count;
  buffer_add_sized(&catalog->bytes, key);
  buffer_add(&catalog->bytes, payload);
  list_ends_add(&catalog->list, catalog->bytes.count);
  make_room(catalog);
  place(catalog, slot_of(key, id));
  return id;
}

uint32_t catalog_intern(Catalog *catalog, Text key) {
  uint32_t id = catalog_find(catalog, key);
  return id != NO_ID ? id : catalog_add(catalog, key, NO_TEXT);
}

Text catalog_key(const Catalog *catalog, uint32_t id) {
  List list = catalog_list(catalog);
  return list_key(&list, id);
}

void catalog_seal(Catalog *catalog) {
  free(catalog->slots);
  catalog->slots = NULL;
  catalog->slot_count = 0;
}

void catalog_free(Catalog *catalog) {
  catalog_seal(catalog);
  buffer_free(&catalog->bytes);
  list_ends_free(&catalog->list);
  *catalog = (Catalog){0};
}
