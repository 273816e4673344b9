#include "indexer/format/id_table.h"

#include "indexer/base/cpu.h"
#include "indexer/format/layout.h"

enum { BUCKET_LOAD = 12, TAG_BITS = 32 - ID_BITS, ID_MASK = MAX_DOCS - 1 };

IdTable id_table_view(Text bytes) {
  const uint32_t *numbers = (const void *)bytes.data;
  size_t count = bytes.size / sizeof *numbers;
  if (!count || numbers[0] >= count)
    return (IdTable){0};
  return (IdTable){numbers + 1, numbers + 1 + numbers[0], numbers[0],
                   (uint32_t)(count - 1 - numbers[0])};
}

static uint32_t bucket_of(uint32_t hash, uint32_t buckets) {
  return (uint32_t)((uint64_t)(hash >> TAG_BITS) * buckets >> ID_BITS);
}

static uint32_t bucket_start(const IdTable *table, uint32_t bucket) {
  return bucket ? table->ends[bucket - 1] : 0;
}

static bool same_tag(uint32_t a, uint32_t b) {
  return !((a ^ b) >> ID_BITS);
}

void id_table_find_some(const IdTable *table, uint64_t hash, uint32_t limit, size_t most,
                        Ids *ids) {
  ids->count = 0;
  if (!table->buckets)
    return;
  uint32_t bucket = bucket_of((uint32_t)hash, table->buckets),
           end = MIN(table->ends[bucket], table->count);
  for (uint32_t at = bucket_start(table, bucket); at < end && ids->count < most; at++)
    if (same_tag(table->entries[at], (uint32_t)hash << ID_BITS) &&
        (table->entries[at] & ID_MASK) < limit)
      PUSH(*ids, table->entries[at] & ID_MASK);
}

void id_table_prefetch(const IdTable *table, uint64_t hash) {
  if (!table->buckets)
    return;
  uint32_t bucket = bucket_of((uint32_t)hash, table->buckets);
  prefetch(table->entries + MIN(bucket_start(table, bucket), table->count));
  prefetch(table->entries + MIN(table->ends[bucket], table->count));
}

void id_table_find(const IdTable *table, uint64_t hash, uint32_t limit, Ids *ids) {
  id_table_find_some(table, hash, limit, SIZE_MAX, ids);
}

void id_table_each_collision(const IdTable *table,
                             void (*visit)(void *context, const uint32_t *ids, size_t count),
                             void *context) {
  Ids group = {0};
  for (uint32_t bucket = 0; bucket < table->buckets; bucket++) {
    const uint32_t *first = table->entries + bucket_start(table, bucket),
                   *end = table->entries + table->ends[bucket];
    uint64_t seen = 0, repeated = 0; // a bit for each tag
    for (const uint32_t *entry = first; entry < end; entry++) {
      repeated |= seen & UINT64_C(1) << (*entry >> ID_BITS);
      seen |= UINT64_C(1) << (*entry >> ID_BITS);
    }
    for (; repeated; repeated &= repeated - 1) {
      group.count = 0;
      for (const uint32_t *entry = first; entry < end; entry++)
        if (*entry >> ID_BITS == (uint32_t)__builtin_ctzll(repeated))
          PUSH(group, *entry & ID_MASK);
      visit(context, group.items, group.count);
    }
  }
  free(group.items);
}

void id_table_write(const IdTable *old, const IdEntries *added, Buffer *out) {
  uint32_t buckets = old->buckets ? old->buckets : (uint32_t)(added->count / BUCKET_LOAD + 1);
  uint32_t *numbers =
      (void *)buffer_extend(out, (1 + buckets + old->count + added->count) * sizeof *numbers);
  uint32_t *ends = numbers + 1, *entries = ends + buckets;
  numbers[0] = buckets;
  memset(ends, 0, buckets * sizeof *ends);
  EACH (entry, *added)
    ends[bucket_of(entry->hash, buckets)]++;
  for (uint32_t bucket = 0, at = 0; bucket < buckets; bucket++) {
    if (old->buckets)
      for (uint32_t from = bucket_start(old, bucket); from < old->ends[bucket]; from++)
        entries[at++] = old->entries[from];
    uint32_t room = ends[bucket];
    ends[bucket] = at;
    at += room;
  }
  EACH (entry, *added)
    entries[ends[bucket_of(entry->hash, buckets)]++] = entry->hash << ID_BITS | entry->id;
}
