#include "indexer/write/pending.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"

enum { BATCH = 8192, MAX_READ_BYTES = 1 << 17, MAX_SKIPPED_BYTES = 2048 };

uint64_t pending_order(Text key) {
  Text folder = text_head(key, key.size - text_after_last(key, '/').size);
  return text_hash(folder, 0) << 44 | text_hash(key, 0) >> 20;
}

void pending_list(Pending *pending, uint64_t order, PendingRecord record) {
  PUSH(pending->order, (Pair){order, pending->records.count});
  PUSH(pending->records, record);
}

bool pending_add(Pending *pending, const Record *record, Annotations annotations, Error *error) {
  Buffer packed = {0};
  record_pack(record, &packed);
  uint64_t offset;
  bool written = spill_write(&pending->spill, buffer_text(&packed), &offset, error);
  if (written)
    pending_list(pending, pending_order(record->fields[FIELD_KEY]),
                 (PendingRecord){place_at(offset, packed.count), annotations});
  buffer_free(&packed);
  return written;
}

typedef struct {
  Pending *pending;
  const StoredRecords *stored;
  uint32_t batch_size;
} Copy;

static bool copy_batch(Task *task) {
  const Copy *copy = task->shared;
  const StoredRecords *stored = copy->stored;
  uint32_t first = (uint32_t)task->number * copy->batch_size,
           end = MIN(first + copy->batch_size, stored->count);
  void *reader = stored->open(stored->context);
  Buffer packed = {0};
  Pending batch = {0};
  bool copied = true;
  for (uint32_t number = bitset_next(stored->wanted, first, end); number < end;
       number = bitset_next(stored->wanted, number + 1, end)) {
    Annotations annotations = {0};
    const Record *record = stored->read(reader, number, &annotations, task->error);
    copied = record;
    if (!copied)
      break;
    size_t start = packed.count;
    record_pack(record, &packed);
    pending_list(&batch, pending_order(record->fields[FIELD_KEY]),
                 (PendingRecord){place_at(start, packed.count - start), annotations});
  }
  uint64_t offset;
  copied = copied && spill_write(&copy->pending->spill, buffer_text(&packed), &offset, task->error);
  if (copied && task_await_turn(task))
    EACH (listed, batch.order) {
      PendingRecord record = batch.records.items[listed->value];
      record.place += place_at(offset, 0);
      pending_list(copy->pending, listed->key, record);
    }
  pending_clear(&batch);
  buffer_free(&packed);
  stored->close(reader);
  return copied;
}

bool pending_add_stored(Pending *pending, const StoredRecords *stored, unsigned workers,
                        Error *error) {
  Copy copy = {pending, stored, (uint32_t)threshold(BATCH)};
  return parallel_run((stored->count + copy.batch_size - 1) / copy.batch_size, workers, copy_batch,
                      &copy, error);
}

// A dump has a venue's records together, so one read gets many.
bool pending_visit(const Pending *pending, size_t start, size_t end,
                   void (*visit)(void *context, Text packed, Annotations annotations),
                   void *context, Error *error) {
  Pairs places = {0};
  for (const Pair *listed = pending->order.items + start; listed < pending->order.items + end;
       listed++)
    PUSH(places, (Pair){pending->records.items[listed->value].place, listed->value});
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
            (Text){bytes.items + (place_offset(place->key) - from), place_size(place->key)},
            pending->records.items[place->value].annotations);
  }
  buffer_free(&bytes);
  free(places.items);
  return good;
}

void pending_clear(Pending *pending) {
  free(pending->records.items);
  free(pending->order.items);
  *pending = (Pending){pending->spill};
}

void pending_close(Pending *pending) {
  pending_clear(pending);
  spill_close(&pending->spill);
}
