#include "indexer/base/catalog.h"

#include "indexer/base/cpu.h"

static void place(Catalog *catalog, uint64_t slot) {
  size_t mask = catalog->slot_count - 1, at = slot >> 32 & mask;
  while (catalog->slots[at])
    at = (at + 1) & mask;
  catalog->slots[at] = slot;
}

static uint64_t slot_of(Text key, uint32_t id) {
  return text_hash(key, 0) << 32 | (id + 1);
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
  buffer_add(&catalog->bytes, list->bytes);
  list_ends_load(&catalog->list, list);
  make_room(catalog);
  for (uint32_t id = 0; id < list->count; id++)
    place(catalog, slot_of(list_key(list, id), id));
}

uint32_t catalog_find(const Catalog *catalog, Text key) {
  if (!catalog->slot_count)
    return NO_ID;
  uint32_t hash = (uint32_t)text_hash(key, 0);
  size_t mask = catalog->slot_count - 1;
  for (size_t at = hash & mask; catalog->slots[at]; at = (at + 1) & mask) {
    uint32_t id = (uint32_t)catalog->slots[at] - 1;
    if (catalog->slots[at] >> 32 == hash && text_equal(catalog_key(catalog, id), key))
      return id;
  }
  return NO_ID;
}

void catalog_prefetch(const Catalog *catalog, Text key) {
  if (catalog->slot_count)
    prefetch(&catalog->slots[(uint32_t)text_hash(key, 0) & (catalog->slot_count - 1)]);
}

void catalog_prefetch_entry(const Catalog *catalog, Text key) {
  uint64_t slot = catalog->slot_count
                      ? catalog->slots[(uint32_t)text_hash(key, 0) & (catalog->slot_count - 1)]
                      : 0;
  List list = catalog_list(catalog);
  if (slot)
    prefetch(list.bytes.data + list_offset(&list, (uint32_t)slot - 1));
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
