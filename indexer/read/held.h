// Bytes that a format sets aside on disk for each chunk, until all of the input has been read.
#pragma once

#include "indexer/base/parallel.h"
#include "indexer/base/spill.h"
#include "indexer/read/chunk.h"

#include <pthread.h>

typedef struct {
  ChunkId id;
  uint64_t offset, size; // in the scratch file
} HeldChunk;

typedef struct {
  Spill spill;
  pthread_mutex_t lock;
  VECTOR(HeldChunk) chunks;
} Held;

bool held_open(Held *held, const char *directory, Error *error);
// Also takes a zeroed one.
void held_close(Held *held);
// Any thread may call this.
bool held_add(Held *held, ChunkId id, Text bytes, Error *error);

typedef bool HeldVisit(void *context, unsigned worker, const HeldChunk *chunk, Text bytes,
                       Error *error);
// Visits every chunk. The visits start in the order of the input.
bool held_replay(Held *held, unsigned workers, HeldVisit *visit, void *context, Error *error);
