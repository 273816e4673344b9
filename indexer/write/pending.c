#include "indexer/write/pending.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/format/store.h"

enum { BATCH = 8192, MAX_READ_BYTES = 1 << 17, MAX_SKIPPED_BYTES = 2048 };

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

// A dump has a venue's records together, so one read gets many.
bool pending_visit(const Pending *pending, size_t start, size_t end,
                   void (*visit)(void *context, Text packed), void *context, Error *error) {
  Pairs places = {0};
  for (size_t i = start; i < end; i++)
    PUSH(places, (Pair){pending->records.items[i].value, 0});
  pairs_sort(places.items, places.count);
  Buffer bytes = {0};
  bool good = true;
  for (size_t first = 0, next; good && first < places.count; first = next) {
    uint64_t from = place_offset(places.items[first].key), to = from;
    for (next = first; next < places.count && to - from < MAX_READ_BYTES &&
                       place_offset(places.items[next].key) <= to + MAX_SKIPPED_BYTES;
         next++)
      to = place_offset(places.items[next].key) + place_size(places.items[next].key);
    RESERVE(bytes, to - from);
    good = spill_read(&pending->spill, from, to - from, bytes.items, error);
    for (const Pair *place = places.items + first; good && place < places.items + next; place++)
      visit(context,
            (Text){bytes.items + (place_offset(place->key) - from), place_size(place->key)});
  }
  buffer_free(&bytes);
  free(places.items);
  return good;
}

void pending_close(Pending *pending) {
  spill_close(&pending->spill);
  free(pending->records.items);
  pending->records = (Pairs){0};
}
