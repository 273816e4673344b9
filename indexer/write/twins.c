#include "indexer/write/twins.h"

#include "indexer/base/bitset.h"
#include "indexer/format/identifiers.h"
#include "indexer/format/store.h"
#include "indexer/write/likeness.h"

// Of the records that share a DOI, or a title and a year, each is compared with the best few.
enum { MAX_COMPARISONS = 16 };

// A record that may have a twin.
typedef struct {
  uint32_t doc;
  Authority authority;
  bool has_abstract, has_citation_key;
  Text source;
  uint64_t digest;
  size_t first_clue, clue_count;
} Candidate;

typedef struct {
  const Index *index;
  uint32_t *classes;            // by volume: twice its source's label, plus 1 if dblp made its keys
  uint64_t *minority;           // the docs outside the largest class
  uint64_t *wanted;             // the docs to read
  bool within_class;            // Docs of one class without dblp keys are wanted too.
  VECTOR(Candidate) candidates; // the best first, once they are sorted
  Pairs clues;                  // the hash of a key, a DOI or a title and year -> candidate
  Store *stores[2];
} Finder;

static uint32_t class_of(const Finder *finder, uint32_t doc) {
  return finder->classes[index_volume_id(finder->index, doc)];
}

// False if all docs are of one class.
static bool find_minority(Finder *finder) {
  const Index *index = finder->index;
  uint32_t *sizes = NEW(uint32_t, 2 * (size_t)index->labels.count), largest = 0;
  bool mixed = false;
  for (size_t i = 0; i < index->volumes.count; i++) {
    const Volume *volume = &index->volumes.items[i];
    uint32_t class = finder->classes[i] = 2 * volume_label_id(index, volume, FIELD_SOURCE) +
                                          (volume->authority || volume->is_profile);
    if (++sizes[class] > sizes[largest])
      largest = class;
    mixed |= class != finder->classes[0];
  }
  free(sizes);
  for (uint32_t doc = 0; mixed && doc < index->counts.docs; doc++)
    if (class_of(finder, doc) != largest)
      bitset_add(finder->minority, doc);
  return mixed;
}

static bool may_hold_twins(const Finder *finder, const uint32_t *docs, size_t count) {
  for (size_t i = 1; i < count; i++)
    if ((bitset_has(finder->minority, docs[i]) || bitset_has(finder->minority, docs[0])) &&
        class_of(finder, docs[i]) != class_of(finder, docs[0]))
      return true;
  return finder->within_class && class_of(finder, docs[0]) % 2 == 0;
}

static void want_possible_twins(void *context, const uint32_t *docs, size_t count) {
  Finder *finder = context;
  if (may_hold_twins(finder, docs, count))
    for (size_t i = 0; i < count; i++)
      if (bitset_has(finder->index->stored, docs[i]))
        bitset_add(finder->wanted, docs[i]);
}

// The id tables rule out most docs without reading them.
static void choose_docs(Finder *finder) {
  const Index *index = finder->index;
  bool mixed = find_minority(finder);
  if (mixed) {
    id_table_each_collision(&index->by_key, want_possible_twins, finder);
    id_table_each_collision(&index->by_title, want_possible_twins, finder);
  }
  finder->within_class = index->counts.used_fields >> FIELD_CITATION_KEY & 1;
  if (mixed || finder->within_class)
    id_table_each_collision(&index->by_doi, want_possible_twins, finder);
}

static void add_clue(Finder *finder, uint64_t hash) {
  PUSH(finder->clues, (Pair){hash, 0});
  LAST(finder->candidates).clue_count++;
}

static void add_candidate(Finder *finder, uint32_t doc, const Record *record) {
  const Index *index = finder->index;
  const Text *fields = record->fields;
  PUSH(finder->candidates, (Candidate){doc, record->authority, fields[FIELD_ABSTRACT].size,
                                       fields[FIELD_CITATION_KEY].size,
                                       volume_label(index, index_volume(index, doc), FIELD_SOURCE),
                                       index->digests[doc], finder->clues.count});
  add_clue(finder, text_hash(fields[FIELD_KEY], 0));
  add_clue(finder, title_hash(fields[FIELD_TITLE]) + record->year);
  if (!record->authority && fields[FIELD_IRI].size &&
      !text_equal(fields[FIELD_IRI], fields[FIELD_KEY]))
    add_clue(finder, text_hash(fields[FIELD_IRI], 0));
  for (Text dois = record_dois(record); dois.size;)
    add_clue(finder, identifier_hash((Identifier){FIELD_DOI, text_split(&dois, '\n')}));
}

static int best_first(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  if (a->authority != b->authority)
    return COMPARE(b->authority, a->authority);
  if (a->has_abstract != b->has_abstract)
    return a->has_abstract ? -1 : 1;
  int order = text_compare(a->source, b->source);
  return order ? order : COMPARE(a->digest, b->digest);
}

static bool read_candidates(Finder *finder, Error *error) {
  EACH_BIT (doc, finder->wanted, finder->index->counts.docs) {
    const Record *record = store_read_stated(finder->stores[0], doc, error);
    if (!record)
      return false;
    if (!record->is_profile)
      add_candidate(finder, doc, record);
  }
  SORT(finder->candidates, best_first);
  for (size_t i = 0; i < finder->candidates.count; i++)
    for (size_t clue = 0; clue < finder->candidates.items[i].clue_count; clue++)
      finder->clues.items[finder->candidates.items[i].first_clue + clue].value = i;
  pairs_sort(finder->clues.items, finder->clues.count);
  return true;
}

// Pairs of a candidate and a better one that have a clue in common, sorted.
static Pairs list_comparisons(const Finder *finder) {
  Pairs comparisons = {0};
  for (size_t start = 0, run; start < finder->clues.count; start += run) {
    const Pair *clues = finder->clues.items + start;
    run = pairs_run(finder->clues.items, finder->clues.count, start);
    for (size_t i = 1; i < run; i++)
      for (size_t better = 0; better < MIN(i, MAX_COMPARISONS); better++) {
        const Candidate *a = &finder->candidates.items[clues[i].value],
                        *b = &finder->candidates.items[clues[better].value];
        if (a != b && (class_of(finder, a->doc) != class_of(finder, b->doc) ||
                       a->has_citation_key || b->has_citation_key))
          PUSH(comparisons, (Pair){clues[i].value, clues[better].value});
      }
  }
  pairs_sort(comparisons.items, comparisons.count);
  return comparisons;
}

// Each candidate follows the best one that it is a twin of, or whom that one follows.
static bool choose_leaders(Finder *finder, uint32_t *leaders, Error *error) {
  Pairs comparisons = list_comparisons(finder);
  bool read = true;
  EACH (pair, comparisons) {
    if (!read || leaders[pair->key] != pair->key)
      continue;
    const Record *a = store_read_stated(finder->stores[0], finder->candidates.items[pair->key].doc,
                                        error),
                 *b = store_read_stated(finder->stores[1],
                                        finder->candidates.items[pair->value].doc, error);
    read = a && b;
    if (read && are_twins(a, b))
      leaders[pair->key] = leaders[pair->value];
  }
  free(comparisons.items);
  return read;
}

static bool list_twins(Finder *finder, Pairs *twins, Error *error) {
  const Candidate *candidates = finder->candidates.items;
  uint32_t count = (uint32_t)finder->candidates.count, *leaders = NEW(uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    leaders[i] = i;
  bool chosen = choose_leaders(finder, leaders, error);
  for (uint32_t i = 0; i < count; i++)
    if (leaders[i] != i)
      PUSH(*twins, (Pair){candidates[leaders[i]].doc, i});
  pairs_sort(twins->items, twins->count);
  EACH (pair, *twins)
    pair->value = candidates[pair->value].doc;
  free(leaders);
  return chosen;
}

bool twins_find(const Index *index, Pairs *twins, Error *error) {
  Finder finder = {index, NEW(uint32_t, index->volumes.count), NEW(uint64_t, index->blocks),
                   NEW(uint64_t, index->blocks), .stores = {store_new(index), store_new(index)}};
  choose_docs(&finder);
  bool found = read_candidates(&finder, error) &&
               (!finder.candidates.items || list_twins(&finder, twins, error));
  void *owned[] = {finder.classes, finder.minority, finder.wanted, finder.candidates.items,
                   finder.clues.items};
  for (size_t i = 0; i < COUNT(owned); i++)
    free(owned[i]);
  store_free(finder.stores[0]);
  store_free(finder.stores[1]);
  return found;
}
