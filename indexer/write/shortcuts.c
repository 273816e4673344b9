#include "indexer/write/shortcuts.h"

#include "indexer/base/bitset.h"
#include "indexer/base/pairs.h"
#include "indexer/base/threshold.h"
#include "indexer/format/lexicon.h"
#include "indexer/write/word_targets.h"
#include "search/spell/stems.h"

// A dense set costs an eighth of a byte a record. These say what share of the records earns one.
enum {
  WORD_SHARE = 30,
  SLOW_PREFIX_SHARE = 4,   // in gap lists; dense words do not count, and those of tails more
  BROAD_PREFIX_SHARE = 24, // so that its facets can have a summary
  MIN_BROAD_DOCS = 280000, // Fewer are counted in a few milliseconds.
  TAIL_WEIGHT = 4,         // Tails are short, so their docs take longer to read.
  MIN_DENSE_DOCS = 64,
  MAX_DENSE_SETS = 400,
};

static bool earns_set(const Index *index, uint64_t docs, unsigned share) {
  return docs >= MAX(index->counts.docs / share, MIN_DENSE_DOCS);
}

static void offer_prefixes(const Index *index, size_t size, Pairs *offers) {
  for (uint32_t position = 0; position < index->keys.count;) {
    Text key = lexicon_key_at(index, position), prefix = text_head(key, size);
    if (key.size < size) {
      position++;
      continue;
    }
    uint64_t all = 0, listed = 0;
    for (; text_starts(lexicon_key_at(index, position), prefix); position++) {
      uint32_t word = lexicon_word_at(index, position),
               docs = index_word_count(index, word).anywhere;
      all += docs;
      listed += earns_set(index, docs, WORD_SHARE)  ? 0
                : word < index->counts.common_words ? docs
                                                    : (uint64_t)docs * TAIL_WEIGHT;
    }
    bool is_broad = all >= threshold(MIN_BROAD_DOCS) && earns_set(index, all, BROAD_PREFIX_SHARE);
    // The summary of "lea" serves "lear" too.
    if (is_broad && size == sizeof(KeyPrefix))
      is_broad = all * 5 < (uint64_t)lexicon_count(
                               index, lexicon_find_prefix(index, text_head(prefix, size - 1)))
                                   .anywhere *
                               4;
    if (is_broad || (size < sizeof(KeyPrefix) && earns_set(index, listed, SLOW_PREFIX_SHARE)))
      PUSH(*offers, (Pair){UINT64_MAX - all, dense_prefix_name(prefix)});
  }
}

static void choose_dense_sets(Draft *draft) {
  const Index *index = &draft->view;
  Pairs offers = {0};
  for (uint32_t word = 0; word < index->counts.common_words; word++)
    if (earns_set(index, index->word_counts[word].anywhere, WORD_SHARE))
      PUSH(offers, (Pair){UINT64_MAX - index->word_counts[word].anywhere, word});
  for (size_t size = 1; size <= sizeof(KeyPrefix); size++)
    offer_prefixes(index, size, &offers);
  pairs_sort(offers.items, offers.count);
  offers.count = MIN(offers.count, MAX_DENSE_SETS);
  EACH (offer, offers)
    offer->key = 0;
  pairs_sort(offers.items, offers.count);
  EACH (offer, offers)
    buffer_add(&draft->sections[SECTION_DENSE_NAMES], BYTES_OF(offer->value));
  free(offers.items);
}

static void lead_to_dense_sets(const Index *index, WordTargets *targets) {
  for (uint32_t set = 0; set < index->dense_names.count; set++) {
    uint64_t name = index->dense_names.items[set];
    if (!(name & DENSE_PREFIX)) {
      PUSH(targets->pairs, (WordTarget){(uint32_t)name, set});
      continue;
    }
    char prefix[] = {(char)(name >> 24), (char)(name >> 16), (char)(name >> 8), (char)name, 0};
    for (Range range = lexicon_find_prefix(index, text_of(prefix)); range.start < range.end;
         range.start++)
      PUSH(targets->pairs, (WordTarget){lexicon_word_at(index, range.start), set});
  }
}

// Names come in order. Words are never removed, so every old list turns up again.
static void start_list(const Draft *draft, WordTargets *targets, uint32_t name) {
  const Index *old = draft->old;
  PUSH(targets->lists, (GrowingList){.list = {.name = name}});
  if (old && targets->next_old < old->gap_lists.count &&
      old->gap_lists.items[targets->next_old].name == name) {
    LAST(targets->lists).list = old->gap_lists.items[targets->next_old];
    LAST(targets->lists).old_gaps = index_gaps(old, targets->next_old++);
  }
}

static void lead_to_last_list(const Index *index, WordTargets *targets, uint32_t word) {
  PUSH(targets->pairs,
       (WordTarget){word, (uint32_t)(index->dense_names.count + targets->lists.count - 1)});
}

// Each common word has the list of its own number, which stays empty if it has a dense set. Its
// rare forms have one too, since a search for it needs them all.
static void lead_to_word_lists(const Draft *draft, WordTargets *targets) {
  const Index *index = &draft->view, *old = draft->old;
  uint64_t *forms = old ? NULL : stems_of_common_words(index);
  for (uint32_t word = 0; word < MIN(index->words.count, FIRST_TAIL_NAME); word++) {
    bool is_common = word < index->counts.common_words;
    if (old ? targets->next_old == old->gap_lists.count ||
                  old->gap_lists.items[targets->next_old].name != word
            : !is_common && !bitset_has(forms, word))
      continue;
    start_list(draft, targets, word);
    if (!is_common || !index_dense_set(index, word))
      lead_to_last_list(index, targets, word);
  }
  free(forms);
}

static void lead_to_tails(const Draft *draft, WordTargets *targets) {
  const Index *index = &draft->view;
  for (uint32_t position = 0; position < index->keys.count; position++) {
    uint32_t word = lexicon_word_at(index, position);
    if (word < index->counts.common_words)
      continue;
    KeyPrefix name =
        key_prefix_of(lexicon_key_at(index, position), tail_prefix_bytes(&index->counts));
    if (!targets->lists.count || LAST(targets->lists).list.name != name)
      start_list(draft, targets, name);
    lead_to_last_list(index, targets, word);
  }
}

static void list_gap_lists(Draft *draft) {
  uint64_t end = 0;
  RESERVE(draft->sections[SECTION_GAP_LISTS], draft->gaps.count * sizeof(GapList));
  EACH (growing, draft->gaps) {
    list_ends_add(&draft->gap_ends, end += growing->old_gaps.size + growing->gaps.count);
    buffer_add(&draft->sections[SECTION_GAP_LISTS], BYTES_OF(growing->list));
  }
}

void shortcuts_write(Draft *draft) {
  const Index *index = &draft->view, *old = draft->old;
  if (!old)
    choose_dense_sets(draft);
  draft_refresh(draft);
  uint64_t *sets = draft_widen(draft, SECTION_DENSE_SETS,
                               index->dense_names.count * index->blocks * sizeof *sets);
  for (size_t set = 0; old && set < old->dense_names.count; set++) {
    bitset_unite(sets + set * index->blocks, old->dense_sets + set * old->blocks, old->blocks);
    index_release_pages(old); // Or all the sets would be in memory twice.
  }
  uint64_t *odd_names = draft_widen(draft, SECTION_ODD_NAMES, index->blocks * sizeof *odd_names);
  WordTargets targets = {0};
  RESERVE(targets.pairs, 2 * index->keys.count);
  RESERVE(targets.lists, old ? old->gap_lists.count * 9 / 8 : 0);
  lead_to_dense_sets(index, &targets);
  lead_to_word_lists(draft, &targets);
  lead_to_tails(draft, &targets);
  word_targets_fill(&targets, index, draft_first_new_doc(draft), sets, odd_names);
  free(targets.pairs.items);
  draft->gaps = targets.lists;
  list_gap_lists(draft);
  draft_refresh(draft);
}
