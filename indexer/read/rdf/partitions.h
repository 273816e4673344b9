// Pairs in their hundreds of millions: spilled by the top bits of their keys as threads add them,
// and read back a sorted partition at a time.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/base/spill.h"

#include <pthread.h>

enum { PARTITIONS = 256, PAGE_PAIRS = 1024 };

static inline size_t partition_of(uint64_t key) {
  return key >> 56;
}

typedef struct {
  Spill spill;
  pthread_mutex_t lock;
  VECTOR(Place) pages[PARTITIONS];
  Pairs (*unspilled)[PARTITIONS]; // by worker
  unsigned workers;
} Partitions;

bool partitions_open(Partitions *partitions, const char *directory, unsigned workers, Error *error);
bool partitions_add(Partitions *partitions, unsigned worker, Pair pair, Error *error);
// Fills the empty `pairs`.
bool partitions_load(const Partitions *partitions, size_t partition, Pairs *pairs, Error *error);
// Writes a partition's pairs over those that were loaded, which spares the kernel as many new
// pages.
bool partitions_replace(Partitions *partitions, size_t partition, const Pairs *pairs, Error *error);
// Reads some of those back. They must lie within one page.
bool partitions_read(const Partitions *partitions, size_t partition, size_t first, size_t count,
                     Pair *pairs, Error *error);
void partitions_close(Partitions *partitions);
