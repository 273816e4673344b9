#include "indexer/build/pending.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/format/store.h"

enum { BATCH = 8192 };

uint64_t pending_order(const Record *record) {
  Text key = record->fields[FIELD_KEY];
  Text folder = text_head(key, key.size - text_after_last(key, '/').size);
  return text_hash(folder, 0) << 44 | record_identity(record) >> 20;
}

typedef struct {
  Pending *pending;
  const Index *index;
  const uint64_t *docs;
} Copy;

static bool copy_batch(Task *task) {
  const Copy *copy = task->shared;
  uint32_t first = (uint32_t)task->number * BATCH,
           end = MIN(first + BATCH, copy->index->counts.docs);
  uint32_t docs[BATCH];
  size_t count = 0;
  for (uint32_t doc = first; doc < end; doc++)
    if (bitset_has(copy->docs, doc))
      docs[count++] = doc;
  Store *store = store_new(copy->index);
  Buffer packed = {0};
  Pairs records = {0};
  for (const Record *record;
       records.count < count && (record = store_read(store, docs[records.count], task->error));) {
    size_t start = packed.count;
    record_pack(record, &packed);
    PUSH(records, (Pair){pending_order(record), place_at(start, packed.count - start)});
  }
  uint64_t offset;
  bool copied = records.count == count &&
                spill_write(&copy->pending->spill, buffer_text(&packed), &offset, task->error);
  if (copied && task_await_turn(task))
    EACH (record, records)
      PUSH(copy->pending->records, (Pair){record->key, record->value + place_at(offset, 0)});
  free(records.items);
  buffer_free(&packed);
  store_free(store);
  return copied;
}

bool pending_add_stored(Pending *pending, const Index *index, const uint64_t *docs,
                        unsigned workers, Error *error) {
  Copy copy = {pending, index, docs};
  return parallel_run((index->counts.docs + BATCH - 1) / BATCH, workers, copy_batch, &copy, error);
}

void pending_close(Pending *pending) {
  spill_close(&pending->spill);
  free(pending->records.items);
  pending->records = (Pairs){0};
}
