#include "indexer/write/visibility.h"

#include "indexer/base/bitset.h"
#include "indexer/format/store.h"

typedef struct {
  const Index *index;
  uint64_t *visible;
  Store *stores[2];
  Field field;
  Error *error;
  bool failed;
} Comparing;

static uint32_t source_of(const Index *index, const Volume *volume) {
  return volume_label_id(index, volume, FIELD_SOURCE);
}

static bool is_better(const Record *a, const Record *b) {
  if (a->authority != b->authority)
    return a->authority > b->authority;
  if (!a->fields[FIELD_ABSTRACT].size != !b->fields[FIELD_ABSTRACT].size)
    return a->fields[FIELD_ABSTRACT].size;
  return text_compare(a->fields[FIELD_SOURCE], b->fields[FIELD_SOURCE]) < 0;
}

static void compare(void *context, uint32_t a, uint32_t b) {
  Comparing *comparing = context;
  const Index *index = comparing->index;
  // Records without a dblp key have their DOI as their key; dblp's own may share a DOI.
  bool may_be_twins =
      comparing->field == FIELD_KEY
          ? digests_may_share_key(index->digests[a], index->digests[b])
          : !index_volume(index, a)->authority != !index_volume(index, b)->authority;
  if (!may_be_twins || comparing->failed || !bitset_has(index->stored, a) ||
      !bitset_has(index->stored, b))
    return;
  const Record *first = store_read(comparing->stores[0], a, comparing->error),
               *second = store_read(comparing->stores[1], b, comparing->error);
  comparing->failed = !first || !second;
  if (first && second &&
      (comparing->field == FIELD_KEY ? text_equal : text_equal_caseless)(
          first->fields[comparing->field], second->fields[comparing->field]))
    bitset_remove(comparing->visible, is_better(first, second) ? b : a);
}

bool visibility_hide_twins(const Index *index, uint64_t *visible, Error *error) {
  bool sources_differ = false, authorities_differ = false;
  EACH (volume, index->volumes) {
    sources_differ |= source_of(index, volume) != source_of(index, index->volumes.items);
    authorities_differ |= !volume->authority != !index->volumes.items->authority;
  }
  Comparing comparing = {.index = index,
                         .stores = {store_new(index), store_new(index)},
                         .field = FIELD_KEY,
                         .error = error};
  comparing.visible = visible;
  if (sources_differ)
    id_table_each_pair(&index->by_key, compare, &comparing);
  comparing.field = FIELD_DOI;
  if (authorities_differ)
    id_table_each_pair(&index->by_doi, compare, &comparing);
  store_free(comparing.stores[0]);
  store_free(comparing.stores[1]);
  return !comparing.failed;
}
