#include "indexer/write/intake.h"

#include "indexer/base/bitset.h"

enum { FLUSH_BYTES = 1 << 18, FLUSH_ARRIVALS = 4096 };

struct IntakeWorker {
  Store *store;
  Buffer packed;
  VECTOR(Arrival) arrivals;
  Pairs order;
  Ids found;
  Catalog sources;
  char padding[64]; // keeps workers off each other's cache lines
};

void intake_start(Intake *intake, const Index *old, const char *source, Pending *pending,
                  unsigned workers) {
  *intake = (Intake){
      old, source, pending, NEW(IntakeWorker, workers), workers, .lock = PTHREAD_MUTEX_INITIALIZER};
  for (unsigned i = 0; old && i < workers; i++)
    intake->workers[i].store = store_new(old);
}

static bool flush(Intake *intake, IntakeWorker *worker, Error *error) {
  uint64_t offset;
  if (!spill_write(&intake->pending->spill, buffer_text(&worker->packed), &offset, error))
    return false;
  pthread_mutex_lock(&intake->lock);
  for (size_t i = 0; i < worker->arrivals.count; i++) {
    PUSH(intake->order, (Pair){worker->order.items[i].key, intake->arrivals.count});
    PUSH(intake->arrivals, worker->arrivals.items[i]);
    LAST(intake->arrivals).place += place_at(offset, 0);
  }
  for (uint32_t i = 0; i < worker->sources.ends.count; i++)
    catalog_intern(&intake->sources, catalog_key(&worker->sources, i));
  pthread_mutex_unlock(&intake->lock);
  worker->packed.count = worker->arrivals.count = worker->order.count = 0;
  return true;
}

static bool lacks_something(const Record *record, const Record *old) {
  for (Field field = 0; field < FIELD_COUNT; field++)
    if (old->fields[field].size && !record->fields[field].size)
      return true;
  if ((old->year && !record->year) || record->type != old->type ||
      record->people.count < old->people.count)
    return true;
  // A lost rank would show as the same names in another order.
  uint64_t sum = 0;
  bool moved = false;
  for (size_t i = 0; i < old->people.count; i++) {
    Person was = old->people.items[i], is = record->people.items[i];
    if ((was.name.size && !is.name.size) || (was.id.size && !is.id.size))
      return true;
    sum += text_hash(was.name, 0) - text_hash(is.name, 0);
    moved |= !text_equal(was.name, is.name);
  }
  return moved && !sum;
}

static bool compare_with_old(const Index *old, IntakeWorker *worker, const Record *record,
                             Arrival *arrival, Error *error) {
  id_table_find(&old->by_key, text_hash(record->fields[FIELD_KEY], 0), old->counts.docs,
                &worker->found);
  EACH (doc, worker->found) {
    if (!digests_may_share_key(old->digests[*doc], arrival->digest) ||
        !bitset_has(old->stored, *doc))
      continue;
    if (old->digests[*doc] == arrival->digest) {
      arrival->old_doc = *doc;
      arrival->differs = false;
      return true;
    }
    const Record *stored = store_read(worker->store, *doc, error);
    if (!stored)
      return false;
    if (record_identity(stored) == arrival->identity) {
      arrival->old_doc = *doc;
      arrival->lacks_something = lacks_something(record, stored);
      return true;
    }
  }
  return true;
}

static Text make_key(Record *record) {
  if (!record->fields[FIELD_DOI].size && record->fields[FIELD_IRI].size)
    return record->fields[FIELD_IRI];
  Buffer key = {0};
  if (record->fields[FIELD_DOI].size) {
    buffer_add(&key, TEXT("doi:"));
    buffer_add_lowercase(&key, record->fields[FIELD_DOI]);
  } else {
    uint64_t hash = text_hash(record->fields[FIELD_TITLE], text_hash(BYTES_OF(record->year), 0));
    hash = text_hash(record->fields[FIELD_VENUE], hash);
    EACH (person, record->people)
      hash = text_hash(person->name, hash);
    buffer_printf(
        &key, "hash:%016lx",
        text_hash(record->fields[FIELD_PAGES], text_hash(record->fields[FIELD_VOLUME], hash)));
  }
  Text copy = arena_copy(&record->arena, buffer_text(&key));
  buffer_free(&key);
  return copy;
}

bool intake_take(void *context, unsigned worker_number, Record *record, Origin origin,
                 Error *error) {
  Intake *intake = context;
  IntakeWorker *worker = &intake->workers[worker_number];
  if (!record->fields[FIELD_KEY].size)
    record->fields[FIELD_KEY] = make_key(record);
  record->fields[FIELD_SOURCE] = text_of(intake->source      ? intake->source
                                         : record->authority ? "dblp"
                                                             : "local");
  catalog_intern(&worker->sources, record->fields[FIELD_SOURCE]);
  size_t start = worker->packed.count;
  record_pack(record, &worker->packed);
  Text packed = text_from(buffer_text(&worker->packed), start);
  if (packed.size > MAX_RECORD_BYTES)
    return FAIL(error, "%.*s has more than %d MiB of text, which is the limit for one record",
                TEXT_ARGS(text_clip(record->fields[FIELD_KEY], 200)), MAX_RECORD_BYTES >> 20);
  Arrival arrival = {record_identity(record),
                     record_digest(record, packed),
                     place_at(start, packed.size),
                     NO_ID,
                     (uint8_t)record->authority,
                     origin.suspect,
                     .differs = true};
  if (intake->old && !compare_with_old(intake->old, worker, record, &arrival, error))
    return false;
  if (!arrival.differs)
    worker->packed.count = start;
  PUSH(worker->arrivals, arrival);
  PUSH(worker->order, (Pair){pending_order(record), 0});
  return (worker->packed.count < FLUSH_BYTES && worker->arrivals.count < FLUSH_ARRIVALS) ||
         flush(intake, worker, error);
}

bool intake_finish(Intake *intake, Error *error) {
  for (unsigned i = 0; i < intake->worker_count; i++)
    if (!flush(intake, &intake->workers[i], error))
      return false;
  pairs_sort(intake->order.items, intake->order.count);
  return true;
}

void intake_free(Intake *intake) {
  for (IntakeWorker *worker = intake->workers; worker < intake->workers + intake->worker_count;
       worker++) {
    store_free(worker->store);
    buffer_free(&worker->packed);
    free(worker->arrivals.items);
    free(worker->order.items);
    free(worker->found.items);
    catalog_free(&worker->sources);
  }
  free(intake->workers);
  free(intake->arrivals.items);
  free(intake->order.items);
  catalog_free(&intake->sources);
}
