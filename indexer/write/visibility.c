#include "indexer/write/visibility.h"

#include "indexer/base/bitset.h"
#include "indexer/format/store.h"
#include "indexer/write/append.h"
#include "indexer/write/merged_record.h"
#include "indexer/write/twins.h"

typedef struct {
  Draft *draft;
  Pending *pending;
  uint64_t *visible;
  Store *store;
  MergedRecord merged;
  Buffer packed;
  Ids found;
} Merging;

static uint64_t *widen_set(Draft *draft, Section section) {
  return draft_widen(draft, section, draft->view.blocks * sizeof(uint64_t));
}

static void add_docs_from(uint64_t *set, uint32_t first, const Index *index) {
  for (uint32_t doc = first; doc < index->counts.docs; doc++)
    bitset_add(set, doc);
}

// An earlier run's merged doc with this very content, or NO_ID.
static uint32_t find_old_merged(Merging *merging, const Record *record, uint64_t digest) {
  const Index *old = merging->draft->old;
  if (!old)
    return NO_ID;
  id_table_find(&old->by_key, text_hash(record->fields[FIELD_KEY], 0), old->counts.docs,
                &merging->found);
  EACH (doc, merging->found)
    if (old->digests[*doc] == digest && bitset_has(old->visible, *doc) &&
        !bitset_has(old->stored, *doc))
      return *doc;
  return NO_ID;
}

static const Record *merge(Merging *merging, const Pair *twins, size_t count,
                           Annotations *annotations, Error *error) {
  const Index *index = &merging->draft->view;
  for (size_t i = 0; i <= count; i++) {
    uint32_t doc = (uint32_t)(i ? twins[i - 1].value : twins->key);
    const Record *record = store_read_stated(merging->store, doc, error);
    if (!record)
      return NULL;
    (i ? merged_record_add : merged_record_start)(&merging->merged, record);
    CitationCount citations = index_filed_citations(index, doc);
    if (citations.count_plus_one > annotations->citations.count_plus_one)
      annotations->citations = citations;
  }
  return merged_record_finish(&merging->merged);
}

static bool replace_twins(Merging *merging, const Pair *twins, size_t count, Error *error) {
  Annotations annotations = {0};
  const Record *record = merge(merging, twins, count, &annotations, error);
  if (!record)
    return false;
  merging->packed.count = 0;
  record_pack(record, &merging->packed);
  if (merging->packed.count > MAX_RECORD_BYTES) // They stay hits of their own.
    return true;
  bitset_remove(merging->visible, twins->key);
  for (size_t i = 0; i < count; i++)
    bitset_remove(merging->visible, twins[i].value);
  uint32_t doc =
      find_old_merged(merging, record, record_digest(record, buffer_text(&merging->packed)));
  if (doc != NO_ID)
    bitset_add(merging->visible, doc);
  return doc != NO_ID || pending_add(merging->pending, record, annotations, error);
}

static bool replace_all_twins(Merging *merging, Error *error) {
  Pairs twins = {0};
  bool replaced = twins_find(&merging->draft->view, &twins, error);
  for (size_t start = 0, run; replaced && start < twins.count; start += run) {
    run = pairs_run(twins.items, twins.count, start);
    replaced = replace_twins(merging, twins.items + start, run, error);
  }
  free(twins.items);
  store_free(merging->store);
  merged_record_free(&merging->merged);
  buffer_free(&merging->packed);
  free(merging->found.items);
  return replaced;
}

static void count_docs(Index *index, uint32_t publications) {
  Counts *counts = &index->counts;
  counts->records = (uint32_t)bitset_count(index->visible, index->blocks);
  counts->hidden = publications - counts->records;
  counts->dead = counts->docs;
  for (size_t i = 0; i < index->blocks; i++)
    counts->dead -= (uint32_t)__builtin_popcountll(index->stored[i] | index->visible[i]);
}

bool visibility_write(Draft *draft, const uint64_t *kept, Pending *pending, unsigned workers,
                      Progress *progress, Error *error) {
  Index *index = &draft->view;
  uint64_t *stored = widen_set(draft, SECTION_STORED), *visible = widen_set(draft, SECTION_VISIBLE),
           *profiles = widen_set(draft, SECTION_PROFILES);
  if (draft->old)
    bitset_unite(stored, kept, draft->old->blocks);
  add_docs_from(stored, draft_first_new_doc(draft), index);
  EACH_BIT (doc, stored, index->counts.docs)
    bitset_add(index_volume(index, doc)->is_profile ? profiles : visible, doc);
  uint32_t publications = (uint32_t)bitset_count(visible, index->blocks),
           first_merged = index->counts.docs;
  if (!replace_all_twins(&(Merging){draft, pending, visible, store_new(index)}, error) ||
      !append_records(draft, pending, workers, progress, error))
    return false;
  widen_set(draft, SECTION_STORED);
  widen_set(draft, SECTION_PROFILES);
  add_docs_from(widen_set(draft, SECTION_VISIBLE), first_merged, index);
  count_docs(index, publications);
  return true;
}
