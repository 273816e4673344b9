#include "indexer/write/predecessor.h"

#include "indexer/base/bitset.h"

// Of the stored records that share one identifier with it. The full hash finds the others.
enum { MAX_COMPARISONS = 8, MAX_DOCS_OF_A_DOI = 64 };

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

static bool differs_only_in_key(PredecessorFinder *finder, Record *record, const Record *stored,
                                uint32_t doc) {
  Text key = record->fields[FIELD_KEY];
  record->fields[FIELD_KEY] = stored->fields[FIELD_KEY];
  finder->packed.count = 0;
  record_pack(record, &finder->packed);
  bool same = record_digest(record, buffer_text(&finder->packed)) == finder->old->digests[doc];
  record->fields[FIELD_KEY] = key;
  return same;
}

static bool compare(PredecessorFinder *finder, Record *record, uint32_t doc, Predecessor *best,
                    Error *error) {
  const Record *stored = store_read_stated(finder->store, doc, error);
  if (!stored)
    return false;
  bool has_the_key = text_equal(stored->fields[FIELD_KEY], record->fields[FIELD_KEY]),
       only_key = !has_the_key && differs_only_in_key(finder, record, stored, doc);
  Likeness likeness = only_key ? LIKENESS_SAME : likeness_of(record, stored);
  if (only_key || likeness > best->likeness ||
      (likeness && likeness == best->likeness && has_the_key))
    *best = (Predecessor){doc, (uint8_t)likeness, .differs_only_in_key = only_key,
                          .has_the_key = has_the_key, .had_more = lacks_something(record, stored)};
  return true;
}

// Compares the record with those docs in `found` that are stored in its source.
static bool compare_found(PredecessorFinder *finder, Record *record, Predecessor *best,
                          Error *error) {
  const Index *old = finder->old;
  size_t most = finder->compared.count + MAX_COMPARISONS;
  EACH (doc, finder->found) {
    if (best->differs_only_in_key || finder->compared.count == most)
      break;
    if (!bitset_has(old->stored, *doc) || ids_contain(&finder->compared, *doc) ||
        !text_equal(volume_label(old, index_volume(old, *doc), FIELD_SOURCE),
                    record->fields[FIELD_SOURCE]))
      continue;
    PUSH(finder->compared, *doc);
    if (!compare(finder, record, *doc, best, error))
      return false;
  }
  return true;
}

// The last identifiers tell most, so they go first.
static bool compare_by_identifiers(PredecessorFinder *finder, Record *record, Predecessor *best,
                                   Error *error) {
  const Index *old = finder->old;
  record_identifiers(record, &record->arena, &finder->identifiers);
  for (size_t i = finder->identifiers.count; i-- > 1;) {
    Identifier identifier = finder->identifiers.items[i];
    if (identifier.kind == FIELD_KEY)
      id_table_find(&old->by_key, identifier_hash(identifier), old->counts.docs, &finder->found);
    else if (identifier.kind == FIELD_DOI)
      id_table_find_some(&old->by_doi, identifier_hash(identifier), old->counts.docs,
                         MAX_DOCS_OF_A_DOI, &finder->found);
    else
      continue;
    if (!compare_found(finder, record, best, error))
      return false;
  }
  return true;
}

bool predecessor_find(PredecessorFinder *finder, Record *record, uint64_t digest,
                      Predecessor *found, Error *error) {
  const Index *old = finder->old;
  id_table_find(&old->by_key, text_hash(record->fields[FIELD_KEY], 0), old->counts.docs,
                &finder->found);
  size_t with_the_key = 0;
  EACH (doc, finder->found) {
    if (!digests_may_share_key(old->digests[*doc], digest) || !bitset_has(old->stored, *doc))
      continue;
    with_the_key++;
    if (old->digests[*doc] == digest) {
      *found = (Predecessor){*doc, LIKENESS_SAME, .is_unchanged = true, .has_the_key = true};
      return true;
    }
  }
  *found = (Predecessor){NO_ID};
  finder->compared.count = 0;
  bool compared = compare_found(finder, record, found, error) &&
                  (record->authority || compare_by_identifiers(finder, record, found, error));
  found->key_is_contested = with_the_key > found->has_the_key;
  return compared;
}

void predecessor_finder_free(PredecessorFinder *finder) {
  store_free(finder->store);
  free(finder->found.items);
  free(finder->compared.items);
  free(finder->identifiers.items);
  buffer_free(&finder->packed);
}
