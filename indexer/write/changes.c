#include "indexer/write/changes.h"

#include "indexer/base/bitset.h"

// Of two descriptions of one record in a run.
static bool is_better(const Arrival *a, const Arrival *b) {
  if (a->authority != b->authority)
    return a->authority > b->authority;
  if (a->suspect != b->suspect)
    return b->suspect;
  if (place_size(a->place) != place_size(b->place))
    return place_size(a->place) > place_size(b->place);
  return a->digest < b->digest;
}

// Moves the best arrival of each identity in this run of equal orders to its start.
static size_t keep_winners(const Intake *intake, Pair *run, size_t count, BuildReport *report) {
  const Arrival *arrivals = intake->arrivals.items;
  size_t winners = 0;
  for (size_t i = 0; i < count; i++) {
    size_t at = 0;
    while (at < winners && arrivals[run[at].value].identity != arrivals[run[i].value].identity)
      at++;
    report->rivals += at < winners &&
                      arrivals[run[at].value].digest != arrivals[run[i].value].digest &&
                      !arrivals[run[i].value].authority;
    if (at == winners || is_better(&arrivals[run[i].value], &arrivals[run[at].value]))
      run[at] = run[i];
    winners += at == winners;
  }
  return winners;
}

static bool may_replace(const Index *old, const Arrival *arrival, const ReadResult *read,
                        BuildReport *report) {
  uint8_t authority = index_volume(old, arrival->old_doc)->authority;
  if (!arrival->differs || arrival->authority != authority)
    return arrival->differs && arrival->authority > authority && !arrival->suspect;
  // A bad line does not always show whose statement it was.
  bool doubtful = arrival->suspect || (read->skipped_lines && arrival->lacks_something);
  report->withheld += doubtful;
  return !doubtful;
}

static void decide_arrivals(Intake *intake, const ReadResult *read, uint64_t *kept,
                            uint64_t *absent, BuildReport *report) {
  Pairs *order = &intake->order;
  for (size_t start = 0, run; start < order->count; start += run) {
    run = pairs_run(order->items, order->count, start);
    for (size_t i = 0, winners = keep_winners(intake, order->items + start, run, report);
         i < winners; i++) {
      Pair pair = order->items[start + i];
      const Arrival *arrival = &intake->arrivals.items[pair.value];
      if (arrival->old_doc == NO_ID) {
        report->added++;
      } else {
        bitset_remove(absent, arrival->old_doc);
        if (!may_replace(intake->old, arrival, read, report)) {
          report->unchanged++;
          continue;
        }
        bitset_remove(kept, arrival->old_doc);
        report->updated++;
      }
      pending_list(intake->pending, pair.key, (PendingRecord){arrival->place});
    }
  }
}

static bool prune_source(const Index *old, Text source, const uint64_t *absent,
                         const ReadResult *read, const BuildOptions *options, uint64_t *kept,
                         BuildReport *report, Error *error) {
  bool *in_source = NEW(bool, old->volumes.count), good = true;
  for (size_t i = 0; i < old->volumes.count; i++)
    in_source[i] = text_equal(volume_label(old, &old->volumes.items[i], FIELD_SOURCE), source);
  bool may_hide_records = false;
  for (size_t i = 0; i < options->input_count; i++)
    may_hide_records |= read->arguments[i].may_hide_records;
  Store *store = store_new(old);
  uint64_t size = 0, removed = 0;
  for (uint32_t doc = 0; good && doc < old->counts.docs; doc++) {
    if (!bitset_has(old->stored, doc) || !in_source[index_volume_id(old, doc)])
      continue;
    size++;
    report->absent += bitset_has(absent, doc);
    if (!bitset_has(absent, doc) || !options->prune)
      continue;
    const Record *record = read->skipped_lines ? store_read(store, doc, error) : NULL;
    good = record || !read->skipped_lines;
    // A record without an IRI cannot be matched with a bad line.
    if (record && (may_hide_records || !record->fields[FIELD_IRI].size ||
                   read_result_doubts(read, record->fields[FIELD_IRI]))) {
      report->withheld++;
      continue;
    }
    bitset_remove(kept, doc);
    removed++;
  }
  store_free(store);
  free(in_source);
  report->removed += removed;
  return good && (options->force || removed * 10 <= size ||
                  FAIL(error,
                       "--prune would remove %lu of the %lu records of source \"%.*s\", which is "
                       "more than a tenth; "
                       "check that the input is whole, and add --force if it is",
                       removed, size, TEXT_ARGS(source)));
}

bool changes_decide(Intake *intake, const ReadResult *read, const BuildOptions *options,
                    uint64_t *kept, BuildReport *report, Error *error) {
  const Index *old = intake->old;
  uint64_t *absent = NEW(uint64_t, old ? old->blocks : 0);
  if (old)
    bitset_unite(absent, old->stored, old->blocks);
  decide_arrivals(intake, read, kept, absent, report);
  bool good = true;
  for (uint32_t source = 0; old && good && source < intake->sources.ends.count; source++)
    good = prune_source(old, catalog_key(&intake->sources, source), absent, read, options, kept,
                        report, error);
  free(absent);
  return good;
}
