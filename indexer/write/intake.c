#include "indexer/write/intake.h"

#include "indexer/text/identifier.h"
#include "indexer/write/source_name.h"

enum { FLUSH_BYTES = 1 << 18, FLUSH_ARRIVALS = 4096 };

struct IntakeWorker {
  PredecessorFinder finder;
  Buffer packed;
  VECTOR(Arrival) arrivals;
  Pairs order;
  Catalog sources;
  uint64_t known;
  char padding[64]; // keeps workers off each other's cache lines
};

void intake_start(Intake *intake, const Index *old, const char *source, Pending *pending,
                  unsigned workers) {
  *intake = (Intake){
      old, source, pending, NEW(IntakeWorker, workers), workers, .lock = PTHREAD_MUTEX_INITIALIZER};
  if (old) { // Room that is not used costs nothing, whereas growing would copy it all.
    RESERVE(intake->arrivals, old->counts.docs + old->counts.docs / 8);
    RESERVE(intake->order, old->counts.docs + old->counts.docs / 8);
  }
  for (unsigned i = 0; old && i < workers; i++)
    intake->workers[i].finder = (PredecessorFinder){old, store_new(old)};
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

static Text source_of(const Intake *intake, const Record *record) {
  if (intake->source)
    return text_of(intake->source);
  if (record->fields[FIELD_SOURCE].size)
    return record->fields[FIELD_SOURCE];
  // An entry that was copied from dblp into someone's own file is theirs.
  Text iri = record->fields[FIELD_IRI];
  bool is_dblps = record->is_profile
                      ? person_short_id(iri).size < iri.size
                      : record->authority && !record->fields[FIELD_CITATION_KEY].size;
  return is_dblps ? TEXT("dblp") : TEXT("local");
}

// pubdex's own JSON can state them.
static bool check_sources(const Record *record, Error *error) {
  bool good = !record->fields[FIELD_SOURCE].size || is_source_name(record->fields[FIELD_SOURCE]);
  for (Text others = record->fields[FIELD_SOURCES]; others.size;)
    good &= is_source_name(text_split(&others, '\n'));
  return good || FAIL(error, "the source of %.*s must be " SOURCE_NAME_RULE "; or add --source",
                      TEXT_ARGS(text_clip(record->fields[FIELD_KEY], 200)));
}

static bool add_arrival(Intake *intake, IntakeWorker *worker, Arrival arrival, Text key,
                        Error *error) {
  PUSH(worker->arrivals, arrival);
  PUSH(worker->order, (Pair){pending_order(key), 0});
  return (worker->packed.count < FLUSH_BYTES && worker->arrivals.count < FLUSH_ARRIVALS) ||
         flush(intake, worker, error);
}

bool intake_take(void *context, unsigned worker_number, Record *record, Origin origin,
                 Error *error) {
  Intake *intake = context;
  IntakeWorker *worker = &intake->workers[worker_number];
  for (MadeKey kind = 0; !record->fields[FIELD_KEY].size; kind++)
    record->fields[FIELD_KEY] = record_made_key(record, kind, &record->arena);
  if (intake->source)
    record->fields[FIELD_SOURCES] = NO_TEXT;
  else if (!check_sources(record, error))
    return false;
  record->fields[FIELD_SOURCE] = source_of(intake, record);
  if (!record->is_profile)
    catalog_intern(&worker->sources, record->fields[FIELD_SOURCE]);
  size_t start = worker->packed.count;
  record_pack(record, &worker->packed);
  Text packed = text_from(buffer_text(&worker->packed), start);
  if (packed.size > MAX_RECORD_BYTES)
    return FAIL(error, "%.*s has more than %d MiB of text, which is the limit for one record",
                TEXT_ARGS(text_clip(record->fields[FIELD_KEY], 200)), MAX_RECORD_BYTES >> 20);
  Arrival arrival = {.digest = record_digest(record, packed),
                     .position = origin.position,
                     .fingerprint = origin.fingerprint,
                     .place = place_at(start, packed.size),
                     .argument = origin.argument,
                     .predecessor = {NO_ID},
                     .authority = (uint8_t)record->authority,
                     .suspect = origin.suspect,
                     .is_profile = record->is_profile};
  if (intake->old &&
      !predecessor_find(&worker->finder, record, arrival.digest, &arrival.predecessor, error))
    return false;
  if (arrival.predecessor.is_unchanged)
    worker->packed.count = start;
  return add_arrival(intake, worker, arrival, record->fields[FIELD_KEY], error);
}

bool intake_take_known(void *context, unsigned worker_number, uint32_t doc, Text key, Origin origin,
                       Error *error) {
  Intake *intake = context;
  IntakeWorker *worker = &intake->workers[worker_number];
  const Index *old = intake->old;
  if (!worker->known++) // All have one source, which their fingerprints cover.
    catalog_intern(&worker->sources, volume_label(old, index_volume(old, doc), FIELD_SOURCE));
  Arrival arrival = {.digest = old->digests[doc],
                     .position = origin.position,
                     .fingerprint = origin.fingerprint,
                     .argument = origin.argument,
                     .predecessor = {doc, LIKENESS_SAME, .is_unchanged = true, .has_the_key = true},
                     .authority = AUTHORITY_DBLP};
  return add_arrival(intake, worker, arrival, key, error);
}

bool intake_finish(Intake *intake, const ReadResult *read, Error *error) {
  for (unsigned i = 0; i < intake->worker_count; i++) {
    intake->known += intake->workers[i].known;
    if (!flush(intake, &intake->workers[i], error))
      return false;
  }
  if (intake->old)
    index_release_pages(intake->old);
  EACH (arrival, intake->arrivals)
    if (read_result_drew_on(read, arrival->fingerprint))
      arrival->fingerprint = 0;
  pairs_sort(intake->order.items, intake->order.count);
  return true;
}

void intake_free(Intake *intake) {
  for (IntakeWorker *worker = intake->workers; worker < intake->workers + intake->worker_count;
       worker++) {
    predecessor_finder_free(&worker->finder);
    buffer_free(&worker->packed);
    free(worker->arrivals.items);
    free(worker->order.items);
    catalog_free(&worker->sources);
  }
  free(intake->workers);
  free(intake->arrivals.items);
  free(intake->order.items);
  catalog_free(&intake->sources);
}

bool intake_load(Intake *intake, const Arrival *arrival, LoadedRecord *loaded, Error *error) {
  loaded->packed.count = 0;
  if (arrival->predecessor.is_unchanged) {
    const Record *stored =
        store_read_stated(intake->workers->finder.store, arrival->predecessor.doc, error);
    if (!stored)
      return false;
    record_pack(stored, &loaded->packed);
  } else if (!spill_load(&intake->pending->spill, arrival->place, &loaded->packed, error)) {
    return false;
  }
  record_unpack(&loaded->record, buffer_text(&loaded->packed));
  return true;
}

void loaded_record_free(LoadedRecord *loaded) {
  record_free(&loaded->record);
  buffer_free(&loaded->packed);
}
