#include "indexer/read/held.h"

bool held_open(Held *held, const char *directory, Error *error) {
  *held = (Held){.lock = PTHREAD_MUTEX_INITIALIZER};
  return spill_open(&held->spill, directory, error);
}

void held_close(Held *held) {
  spill_close(&held->spill);
  free(held->chunks.items);
}

bool held_add(Held *held, ChunkId id, Text bytes, Error *error) {
  HeldChunk chunk = {id, .size = bytes.size};
  if (!bytes.size)
    return true;
  if (!spill_write(&held->spill, bytes, &chunk.offset, error))
    return false;
  pthread_mutex_lock(&held->lock);
  PUSH(held->chunks, chunk);
  pthread_mutex_unlock(&held->lock);
  return true;
}

typedef struct {
  const Held *held;
  HeldVisit *visit;
  void *context;
  Buffer *buffers; // by worker
} Replay;

static bool replay_chunk(Task *task) {
  Replay *replay = task->shared;
  const HeldChunk *chunk = &replay->held->chunks.items[task->number];
  Buffer *bytes = &replay->buffers[task->worker];
  bytes->count = 0;
  return spill_read(&replay->held->spill, chunk->offset, chunk->size,
                    buffer_extend(bytes, chunk->size), task->error) &&
         replay->visit(replay->context, task->worker, chunk, buffer_text(bytes), task->error);
}

static int by_number(const void *a, const void *b) {
  return COMPARE(((const HeldChunk *)a)->id.number, ((const HeldChunk *)b)->id.number);
}

bool held_replay(Held *held, unsigned workers, HeldVisit *visit, void *context, Error *error) {
  Replay replay = {held, visit, context, NEW(Buffer, workers)};
  SORT(held->chunks, by_number);
  bool done = !held->chunks.count ||
              parallel_run(held->chunks.count, workers, replay_chunk, &replay, error);
  for (unsigned i = 0; i < workers; i++)
    buffer_free(&replay.buffers[i]);
  free(replay.buffers);
  return done;
}
