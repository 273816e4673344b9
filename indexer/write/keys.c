#include "indexer/write/keys.h"

#include "indexer/base/bitset.h"
#include "indexer/write/duplicates.h"

typedef struct {
  Intake *intake;
  uint64_t *kept;
  Store *store;         // NULL without an old index
  Catalog next_choices; // that were given out
  LoadedRecord holder, loaded;
  Ids found;
  Buffer packed;
  Error *error;
  bool failed;
} Settling;

// Twins may share a key, since they make one hit.
static bool is_held_in_index(Settling *settling, const Record *record) {
  const Index *old = settling->intake->old;
  if (!old)
    return false;
  uint64_t hash = text_hash(record->fields[FIELD_KEY], 0);
  id_table_find(&old->by_key, hash, old->counts.docs, &settling->found);
  EACH (doc, settling->found) {
    if (!bitset_has(settling->kept, *doc) ||
        !digests_may_share_key(old->digests[*doc], digest_of_key(hash)))
      continue;
    const Record *stored = store_read_stated(settling->store, *doc, settling->error);
    settling->failed |= !stored;
    if (stored && text_equal(stored->fields[FIELD_KEY], record->fields[FIELD_KEY]) &&
        !are_twins(stored, record))
      return true;
  }
  return false;
}

static bool is_free(Settling *settling, const Record *record) {
  return !pairs_have_key(&settling->intake->order, pending_order(record->fields[FIELD_KEY])) &&
         catalog_find(&settling->next_choices, record->fields[FIELD_KEY]) == NO_ID &&
         !is_held_in_index(settling, record);
}

static void choose_next_key(Settling *settling, Record *record) {
  Text *key = &record->fields[FIELD_KEY];
  bool chosen = false;
  // Of the two hashes, only the full one: the other may be all that two such records have in
  // common.
  for (MadeKey kind = 0; kind < MADE_KEY_COUNT && !chosen; kind++) {
    *key = kind == MADE_KEY_HASH ? NO_TEXT : record_made_key(record, kind, &record->arena);
    chosen = key->size && kind != MADE_KEY_DOI && is_free(settling, record);
  }
  // Only stated keys that clash, on records that are alike in all else, come this far.
  for (uint64_t number = 2, size = key->size; !chosen; number++) {
    *key = arena_join_with(&record->arena, text_head(*key, size), "-",
                           text_of_number(number, &(Digits){0}));
    chosen = is_free(settling, record);
  }
  catalog_add(&settling->next_choices, *key, NO_TEXT);
}

static bool give_next_key(Settling *settling, Arrival *arrival, Record *record) {
  choose_next_key(settling, record);
  settling->packed.count = 0;
  record_pack(record, &settling->packed);
  Text packed = buffer_text(&settling->packed);
  arrival->digest = record_digest(record, packed);
  Predecessor *predecessor = &arrival->predecessor;
  predecessor->is_unchanged = predecessor->doc != NO_ID &&
                              settling->intake->old->digests[predecessor->doc] == arrival->digest;
  if (predecessor->is_unchanged) {
    bitset_add(settling->kept, predecessor->doc);
    return true;
  }
  uint64_t offset;
  if (!spill_write(&settling->intake->pending->spill, packed, &offset, settling->error))
    return false;
  arrival->place = place_at(offset, packed.size);
  return true;
}

// An unchanged arrival's doc is in `kept`, and so needs no place here.
static bool wants_a_key(const Arrival *arrival) {
  return !arrival->is_left_out && !arrival->predecessor.is_unchanged && !arrival->authority &&
         !arrival->is_profile;
}

static bool has_more_right(const Arrival *a, const Arrival *b) {
  if (a->predecessor.has_the_key != b->predecessor.has_the_key)
    return a->predecessor.has_the_key;
  return arrival_is_better(a, b);
}

// The group's arrivals all have one first choice.
static bool settle_group(Settling *settling, const Pair *group, size_t count) {
  Intake *intake = settling->intake;
  Arrival *first = NULL;
  for (size_t i = 0; i < count; i++) {
    Arrival *arrival = &intake->arrivals.items[group[i].value];
    if (wants_a_key(arrival) && (!first || has_more_right(arrival, first)))
      first = arrival;
  }
  if (!first || (count == 1 && !first->predecessor.key_is_contested))
    return true;
  Record *holder = &settling->holder.record, *record = &settling->loaded.record;
  if (!intake_load(intake, first, &settling->holder, settling->error))
    return false;
  for (size_t i = 0; i < count; i++) {
    Arrival *arrival = &intake->arrivals.items[group[i].value];
    if (!wants_a_key(arrival))
      continue;
    if (!intake_load(intake, arrival, &settling->loaded, settling->error))
      return false;
    bool gives_way = arrival != first &&
                     text_equal(holder->fields[FIELD_KEY], record->fields[FIELD_KEY]) &&
                     !are_twins(holder, record);
    if ((gives_way || is_held_in_index(settling, record)) &&
        !give_next_key(settling, arrival, record))
      return false;
  }
  return !settling->failed;
}

bool keys_settle(Intake *intake, uint64_t *kept, Error *error) {
  bool is_needed = false;
  EACH (arrival, intake->arrivals)
    is_needed |= wants_a_key(arrival);
  if (!is_needed)
    return true;
  Settling settling = {
      .intake = intake, .store = intake->old ? store_new(intake->old) : NULL, .error = error};
  settling.kept = kept;
  bool good = true;
  for (size_t start = 0, run; good && start < intake->order.count; start += run) {
    run = pairs_run(intake->order.items, intake->order.count, start);
    good = settle_group(&settling, intake->order.items + start, run);
  }
  store_free(settling.store);
  catalog_free(&settling.next_choices);
  loaded_record_free(&settling.holder);
  loaded_record_free(&settling.loaded);
  free(settling.found.items);
  buffer_free(&settling.packed);
  return good;
}
