// A table from hashes to numbers in 4.3 bytes an entry: a count of buckets, the end of each bucket,
// and the entries. An entry keeps only six bits of its hash, so callers verify what they find.
#pragma once

#include "indexer/base/buffer.h"

typedef struct {
  const uint32_t *ends, *entries;
  uint32_t buckets, count;
} IdTable;

typedef struct {
  uint32_t hash, id;
} IdEntry;

typedef VECTOR(IdEntry) IdEntries;

IdTable id_table_view(Text bytes);
// Replaces `ids` with the numbers below `limit` that may have this hash.
void id_table_find(const IdTable *table, uint64_t hash, uint32_t limit, Ids *ids);
// Asks for the entries that finding this hash will read.
void id_table_prefetch(const IdTable *table, uint64_t hash);
// The same as id_table_find, but at most the first `most`, where very many may have one hash.
void id_table_find_some(const IdTable *table, uint64_t hash, uint32_t limit, size_t most, Ids *ids);
// Calls `visit` for each group of two or more numbers that may have the same hash.
void id_table_each_collision(const IdTable *table,
                             void (*visit)(void *context, const uint32_t *ids, size_t count),
                             void *context);
// Writes a table of the old entries and the added ones. An old table keeps its count of buckets.
void id_table_write(const IdTable *old, const IdEntries *added, Buffer *out);
