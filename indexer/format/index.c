#include "indexer/format/index.h"

#include "indexer/base/bitset.h"

static const void *start_of(const Index *index, Section section) {
  return index->sections[section].data;
}

static List list_in(const Index *index, Section section) {
  return (List){index->sections[section], start_of(index, section + 1),
                (uint32_t)(index->sections[section + 1].size / sizeof(uint32_t)),
                (uint32_t)(index->sections[section + 2].size / sizeof(uint32_t)),
                start_of(index, section + 2)};
}

void index_attach(Index *index) {
#define ATTACH(array, section)                                                                     \
  (index->array.items = start_of(index, section),                                                  \
   index->array.count = index->sections[section].size / sizeof *index->array.items)
  ATTACH(volumes, SECTION_VOLUMES);
  ATTACH(citations, SECTION_CITATIONS);
  ATTACH(keys, SECTION_KEYS);
  ATTACH(key_slots, SECTION_KEY_SLOTS);
  ATTACH(dense_names, SECTION_DENSE_NAMES);
  ATTACH(gap_lists, SECTION_GAP_LISTS);
  ATTACH(summaries, SECTION_SUMMARIES);
  ATTACH(prolific, SECTION_PROLIFIC);
#undef ATTACH
  index->blocks = bitset_blocks(index->counts.docs);
  index->frames = list_in(index, SECTION_FRAMES);
  index->rows = list_in(index, SECTION_ROWS);
  index->people = list_in(index, SECTION_PEOPLE);
  index->labels = list_in(index, SECTION_LABELS);
  index->venues = list_in(index, SECTION_VENUES);
  index->words = list_in(index, SECTION_WORDS);
  index->gaps = list_in(index, SECTION_GAPS);
  index->profiles = start_of(index, SECTION_PROFILES);
  index->months = start_of(index, SECTION_MONTHS);
  index->volume_labels = start_of(index, SECTION_VOLUME_LABELS);
  Text fields = index->sections[SECTION_VOLUME_FIELDS];
  for (size_t column = 0; column < MIN(fields.size, MAX_TAGS); column++)
    if ((uint8_t)fields.data[column] < FIELD_COUNT)
      index->label_columns[(uint8_t)fields.data[column]] = (uint8_t)(column + 1);
  index->stored = start_of(index, SECTION_STORED);
  index->visible = start_of(index, SECTION_VISIBLE);
  index->odd_names = start_of(index, SECTION_ODD_NAMES);
  index->doc_volumes = start_of(index, SECTION_DOC_VOLUMES);
  index->digests = start_of(index, SECTION_DIGESTS);
  index->traits = start_of(index, SECTION_TRAITS);
  index->tier_limits = start_of(index, SECTION_TIERS);
  index->volume_counts = start_of(index, SECTION_VOLUME_COUNTS);
  index->word_counts = start_of(index, SECTION_WORD_COUNTS);
  index->dense_sets = start_of(index, SECTION_DENSE_SETS);
  index->by_key = id_table_view(index->sections[SECTION_BY_KEY]);
  index->by_doi = id_table_view(index->sections[SECTION_BY_DOI]);
  index->by_title = id_table_view(index->sections[SECTION_BY_TITLE]);
  index->by_person_id = id_table_view(index->sections[SECTION_BY_PERSON_ID]);
}

static bool has_size(const Index *index, Section section, size_t count, size_t each) {
  return index->sections[section].size == count * each;
}

static bool is_set_of_docs(const Index *index, Section section) {
  const uint64_t *set = start_of(index, section);
  uint32_t docs = index->counts.docs;
  return has_size(index, section, index->blocks, sizeof *set) &&
         !(docs % 64 && set[docs / 64] >> docs % 64);
}

bool index_stored_sizes_agree(const Index *index) {
  size_t docs = index->counts.docs;
  return docs <= MAX_DOCS && index->frames.count == (docs + FRAME_DOCS - 1) / FRAME_DOCS &&
         index->rows.count == docs && is_set_of_docs(index, SECTION_STORED) &&
         has_size(index, SECTION_DOC_VOLUMES, docs, sizeof(uint32_t)) &&
         (index->volumes.count || !docs) &&
         has_size(index, SECTION_VOLUME_LABELS, index->volumes.count,
                  index->sections[SECTION_VOLUME_FIELDS].size * sizeof(uint32_t)) &&
         (!index->citations.count || index->citations.count == docs);
}

bool index_derived_sizes_agree(const Index *index) {
  size_t docs = index->counts.docs;
  return is_set_of_docs(index, SECTION_VISIBLE) && is_set_of_docs(index, SECTION_PROFILES) &&
         is_set_of_docs(index, SECTION_ODD_NAMES) &&
         has_size(index, SECTION_DIGESTS, docs, sizeof(uint64_t)) &&
         has_size(index, SECTION_TRAITS, docs, sizeof(Traits)) &&
         has_size(index, SECTION_TIERS, 1,
                  sizeof(TierLimits) + TIER_COUNT * index->blocks * sizeof(uint64_t)) &&
         has_size(index, SECTION_MONTHS, docs, sizeof(uint8_t)) &&
         has_size(index, SECTION_VOLUME_COUNTS, index->volumes.count, sizeof(uint32_t)) &&
         has_size(index, SECTION_WORD_COUNTS, index->words.count, sizeof(WordCount)) &&
         index->key_slots.count > index->keys.count &&
         has_size(index, SECTION_DENSE_SETS, index->dense_names.count,
                  index->blocks * sizeof(uint64_t));
}

static int compare_names(const void *a, const void *b) {
  return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

const uint64_t *index_dense_set(const Index *index, uint64_t name) {
  const uint64_t *names = index->dense_names.items;
  const uint64_t *found = index->dense_names.count ? bsearch(&name, names, index->dense_names.count,
                                                             sizeof name, compare_names)
                                                   : NULL;
  return found ? index->dense_sets + (size_t)(found - names) * index->blocks : NULL;
}
