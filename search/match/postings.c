#include "search/match/postings.h"

#include "indexer/format/person.h"
#include "search/match/gap_reader.h"

// Skipping to a doc decodes about this many postings, at most.
enum { POSTINGS_A_SKIP = 800 };

static const uint64_t *dense_prefix(const Index *index, Text prefix) {
  return prefix.size && prefix.size <= sizeof(KeyPrefix)
             ? index_dense_set(index, dense_prefix_name(prefix))
             : NULL;
}

static const uint64_t *dense_word(const Index *index, uint32_t word) {
  bool is_listed = word < index->gap_lists.count && index->gap_lists.items[word].count;
  return word < index->counts.common_words && !is_listed ? index_dense_set(index, word) : NULL;
}

// The rare words' gap lists and the tails whose names are from `first` to `last`.
static Range lists_named(const Index *index, uint32_t first, uint32_t last) {
  uint32_t count = (uint32_t)index->gap_lists.count;
  Range range = {MIN(index->counts.common_words, count), count};
  while (range.start < range.end) {
    uint32_t middle = (range.start + range.end) / 2;
    if (index->gap_lists.items[middle].name < first)
      range.start = middle + 1;
    else
      range.end = middle;
  }
  while (range.end < index->gap_lists.count && index->gap_lists.items[range.end].name <= last)
    range.end++;
  return range;
}

static uint32_t list_of_word(const Index *index, uint32_t word) {
  if (word < MIN(index->counts.common_words, index->gap_lists.count))
    return word;
  Range lists = word < FIRST_TAIL_NAME ? lists_named(index, word, word) : (Range){0};
  return lists.start < lists.end ? lists.start : NO_ID;
}

static uint64_t cost_of_skipping(uint64_t postings, size_t candidates) {
  return MIN(postings, candidates) * COST_SKIP +
         MIN(postings, candidates * POSTINGS_A_SKIP) * COST_SKIPPED;
}

// A rare word beside a common one is mostly a form of it, and so has a list. Finding out takes
// long.
static void price_word(const Index *index, uint32_t word, bool is_beside_common, Price *price) {
  if (dense_word(index, word)) {
    price->dense_sets++;
    return;
  }
  uint32_t postings = index_word_count(index, word).anywhere;
  if (is_beside_common || list_of_word(index, word) != NO_ID) {
    if (word < MIN(index->counts.common_words, index->gaps.count))
      prefetch(&index->gaps.ends[word]);
    price->fixed += COST_GAP_LIST + (uint64_t)postings * COST_GAP;
    return;
  }
  price->fixed += COST_LIST + (uint64_t)MIN(postings, price->longest) * COST_POSTING;
  price->longest = MAX(postings, price->longest);
}

uint64_t postings_cost(const Index *index, const Matcher *matcher, size_t within) {
  Price price = matcher->price;
  return price.fixed + (price.dense_sets + 1) * MIN(index->blocks / 2, within * 3) +
         MIN((uint64_t)price.longest * COST_POSTING, cost_of_skipping(price.longest, within));
}

// A tail is named by three or four bytes. A shorter prefix has all the tails that start with it,
// and a longer one has the tail of its own first bytes.
static Range tails_of(const Index *index, Text prefix) {
  KeyPrefix first = key_prefix_of(prefix, tail_prefix_bytes(&index->counts));
  KeyPrefix last = first | (KeyPrefix)(UINT64_C(0xFFFFFFFF) >> 8 * MIN(prefix.size, sizeof first));
  return lists_named(index, MAX(first, FIRST_TAIL_NAME), last);
}

// A prefix that is longer than a tail's name has only some of its tail's docs, so each needs a
// check.
static void price_prefix(const Index *index, Matcher *matcher) {
  uint64_t tail_docs = 0, rare_cost = 0, rare_docs = 0;
  Range tails = tails_of(index, matcher->prefix);
  for (uint32_t tail = tails.start; tail < tails.end; tail++)
    tail_docs += index->gap_lists.items[tail].count;
  bool whole_tails = matcher->prefix.size <= tail_prefix_bytes(&index->counts);
  for (uint32_t position = matcher->range.start; position < matcher->range.end; position++) {
    uint32_t word = lexicon_word_at(index, position);
    if (word < index->counts.common_words) {
      matcher->estimate += index_word_count(index, word).anywhere;
      price_word(index, word, true, &matcher->price);
    } else if (!whole_tails) {
      rare_docs += index_word_count(index, word).anywhere;
      rare_cost += COST_LIST;
    }
  }
  uint64_t tail_cost = (uint64_t)(tails.end - tails.start) * COST_TAIL +
                       tail_docs * (whole_tails ? COST_GAP : COST_NAME_CHECK);
  rare_cost += rare_docs * COST_POSTING;
  matcher->uses_tails = whole_tails || tail_cost < rare_cost;
  matcher->is_unsure = matcher->uses_tails && !whole_tails;
  matcher->estimate += whole_tails ? tail_docs : rare_docs;
  matcher->price.fixed += matcher->uses_tails ? tail_cost : rare_cost;
}

static bool is_in_prefix(const Index *index, const Matcher *matcher, uint32_t word) {
  return matcher->prefix.size && lexicon_has_prefix(index, word, matcher->prefix);
}

void postings_price(const Index *index, Matcher *matcher) {
  bool has_common = false;
  EACH (word, matcher->words)
    has_common |= *word < index->counts.common_words;
  EACH (word, matcher->words) {
    matcher->estimate += index_word_count(index, *word).anywhere;
    if (!is_in_prefix(index, matcher, *word))
      price_word(index, *word, has_common, &matcher->price);
  }
  if (dense_prefix(index, matcher->prefix)) {
    matcher->estimate += index->counts.records / 4 + 1;
    matcher->price.dense_sets++;
  } else if (matcher->prefix.size) {
    price_prefix(index, matcher);
  }
}

static bool open_xapian(PostingReader *postings, Error *error) {
  const Index *index = postings->index;
  postings->xapian = xapian_reader_new(index_same_file(index).string);
  return postings->xapian || index_damaged(index, xapian_error(), error);
}

typedef struct {
  const DocSet *within;
  DocSet *docs;
} Target;

static void add_found(void *context, const uint32_t *docs, size_t count) {
  const Target *target = context;
  doc_set_add_within(target->docs, target->within, docs, count);
}

static void add_gap_list(const Index *index, uint32_t list, Target target) {
  doc_set_add_gaps(target.docs, target.within, index_gaps(index, list));
}

static bool has_word(PostingReader *postings, uint32_t doc, uint32_t word) {
  index_doc_words(postings->index, doc, &postings->doc_words);
  return ids_contain(&postings->doc_words, word);
}

// A rare word's docs are among those of its tail, and a few rows are read sooner than Xapian opens
// a list. False, with nothing added, if they are too many.
static bool add_through_tail(PostingReader *postings, uint32_t word, Target target) {
  const Index *index = postings->index;
  KeyPrefix name = key_prefix_of(lexicon_plain_key(index, word), tail_prefix_bytes(&index->counts));
  Range tails = word >= index->counts.common_words && name >= FIRST_TAIL_NAME
                    ? lists_named(index, name, name)
                    : (Range){0};
  GapReader reader = {index_gaps(index, tails.start), target.within};
  if (tails.start == tails.end || reader.gaps.size * COST_GAP > COST_LIST / 2)
    return false;
  uint32_t docs[COST_LIST / COST_NAME_CHECK + GAP_READ_ROOM];
  size_t count = 0;
  while (reader.done < reader.gaps.size)
    if ((count += gaps_read(&reader, docs + count)) > COST_LIST / COST_NAME_CHECK)
      return false;
  if (count)
    people_prefetch_rows(index, docs, count);
  for (size_t i = 0; i < count; i++)
    if (has_word(postings, docs[i], word))
      doc_set_add(target.docs, docs[i]);
  return true;
}

static bool add_word(PostingReader *postings, uint32_t word, Target target, Error *error) {
  const Index *index = postings->index;
  const uint64_t *dense = dense_word(index, word);
  if (dense) {
    doc_set_add_common(target.docs, target.within, dense);
    return true;
  }
  uint32_t list = list_of_word(index, word);
  if (list != NO_ID) {
    add_gap_list(index, list, target);
    return true;
  }
  Text form = lexicon_form(index, word);
  uint64_t length = index_word_count(index, word).anywhere;
  if (!form.size || !length || add_through_tail(postings, word, target))
    return true;
  if (!postings->xapian && !open_xapian(postings, error))
    return false;
  size_t within = target.within->count;
  bool skips = cost_of_skipping(length, within) < length * COST_POSTING;
  Ids *candidates = &postings->candidates;
  if (skips && !candidates->count) {
    RESERVE(*candidates, within);
    candidates->count =
        doc_set_list(target.within, &(uint32_t){0}, target.within->end, candidates->items, within);
  }
  XapianSearch search = {form.data,         form.size, skips ? candidates->items : NULL,
                         candidates->count, add_found, &target};
  return xapian_reader_find(postings->xapian, &search) ||
         index_damaged(index, xapian_error(), error);
}

// Most lists are so short that the wait for their first bytes is most of their cost.
static void prefetch_lists(const Index *index, const uint32_t *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (words[i] < index->counts.common_words) {
      Text gaps = index_gaps(index, words[i]);
      for (size_t at = 0; at < MIN(gaps.size + 63, 512); at += 64)
        prefetch(text_from(gaps, at).data);
    }
}

bool postings_add_words(PostingReader *postings, const Ids *words, const DocSet *within,
                        DocSet *docs, Error *error) {
  postings->candidates.count = 0;
  prefetch_lists(postings->index, words->items, words->count);
  EACH (word, *words)
    if (!add_word(postings, *word, (Target){within, docs}, error))
      return false;
  return true;
}

static void add_tails(const Index *index, Text prefix, Target target) {
  for (Range tails = tails_of(index, prefix); tails.start < tails.end; tails.start++)
    add_gap_list(index, tails.start, target);
}

// Those that the tails, if they are used, do not cover.
static bool add_prefixed_words(PostingReader *postings, const Matcher *matcher, Target target,
                               Error *error) {
  enum { AT_ONCE = 16 };
  const Index *index = postings->index;
  uint32_t limit = matcher->uses_tails ? index->counts.common_words : NO_ID;
  for (Range range = matcher->range; range.start < range.end;) {
    uint32_t words[AT_ONCE];
    size_t count = 0;
    while (range.start < range.end && count < AT_ONCE) {
      words[count] = lexicon_word_at(index, range.start++);
      count += words[count] < limit;
    }
    prefetch_lists(index, words, count);
    for (size_t i = 0; i < count; i++)
      if (!add_word(postings, words[i], target, error))
        return false;
  }
  return true;
}

bool postings_add(PostingReader *postings, const Matcher *matcher, const DocSet *within,
                  DocSet *sure, DocSet *unsure, Error *error) {
  const Index *index = postings->index;
  const uint64_t *dense = dense_prefix(index, matcher->prefix);
  Target target = {within, sure};
  postings->candidates.count = 0;
  prefetch_lists(index, matcher->words.items, matcher->words.count);
  if (dense)
    doc_set_add_common(sure, within, dense);
  if (matcher->uses_tails)
    add_tails(index, matcher->prefix, (Target){within, matcher->is_unsure ? unsure : sure});
  if (!dense && !add_prefixed_words(postings, matcher, target, error))
    return false;
  EACH (word, matcher->words)
    if (!is_in_prefix(index, matcher, *word) && !add_word(postings, *word, target, error))
      return false;
  return true;
}

void postings_close(PostingReader *postings) {
  xapian_reader_free(postings->xapian);
  free(postings->candidates.items);
  free(postings->doc_words.items);
}
