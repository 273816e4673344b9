#include "search/match/word_pairs.h"

#include "indexer/base/threshold.h"
#include "indexer/format/person.h"

// A paired word is in at least one of so many titles. For dblp the lists take half a byte a doc,
// and twice as many words would double that.
enum { PAIRED_SHARE = 50, MIN_PAIRED_DOCS = 2000, MAX_PAIRED = 16 };

// The commonest words have the lowest numbers, and these take one byte in a row.
enum { ONE_BYTE_WORDS = 127 };

typedef struct {
  uint32_t end;      // of its gaps
  uint32_t next_doc; // the last doc + 1
} PairList;

typedef struct {
  size_t count;
  const uint32_t *words;
  const PairList *lists; // by the first word's place, then the second's
  Text gaps;
} WordPairs;

// It has no words if the section is missing or does not add up.
static WordPairs word_pairs_of(const Index *index) {
  Text rest = index->sections[SECTION_WORD_PAIRS];
  uint32_t count;
  take_into(&rest, &count, sizeof count);
  size_t word_bytes = count * sizeof(uint32_t),
         list_bytes = (size_t)count * count * sizeof(PairList);
  if (count > MAX_PAIRED || rest.size < word_bytes + list_bytes)
    return (WordPairs){0};
  WordPairs pairs = {count, (const void *)take_bytes(&rest, word_bytes).data};
  pairs.lists = (const void *)take_bytes(&rest, list_bytes).data;
  pairs.gaps = rest;
  return pairs;
}

static Text gaps_of(const WordPairs *pairs, size_t list) {
  return text_from(text_head(pairs->gaps, pairs->lists[list].end),
                   list ? pairs->lists[list - 1].end : 0);
}

// None is a usual word of names, so only the docs of index->odd_names can have a pair in one.
static Ids choose_words(const Index *index) {
  Counted top[MAX_PAIRED] = {0};
  int64_t least = (int64_t)MAX(index->counts.docs / PAIRED_SHARE, threshold(MIN_PAIRED_DOCS));
  for (uint32_t word = 0; word < MIN(index->words.count, ONE_BYTE_WORDS); word++) {
    WordCount count = index_word_count(index, word);
    if (count.title_lead >= least && !count.is_a_name)
      commonest_offer(top, MAX_PAIRED, (Counted){word, (uint32_t)count.title_lead}, &index->words);
  }
  Ids words = {0};
  for (size_t i = 0; i < MAX_PAIRED && top[i].count; i++)
    PUSH(words, top[i].id);
  return words;
}

typedef struct {
  const Index *index;
  size_t count;
  PairList *lists;
  Buffer *gaps;          // to add to each list
  uint8_t place_of[256]; // for the byte of a paired word, its place + 1
} Pairing;

static void add_pairs(Pairing *pairing, uint32_t doc, Text words) {
  const uint8_t *bytes = (const uint8_t *)words.data;
  for (size_t i = 1; i < words.size; i++) {
    size_t first = pairing->place_of[bytes[i - 1]], second = pairing->place_of[bytes[i]];
    if (MIN(first, second) == 0 || (i > 1 && bytes[i - 2] >= 0x80)) // Or it ends a longer number.
      continue;
    size_t list = (first - 1) * pairing->count + second - 1;
    uint32_t *next_doc = &pairing->lists[list].next_doc;
    if (*next_doc <= doc)
      buffer_add_varint(&pairing->gaps[list], doc - *next_doc);
    *next_doc = doc + 1;
  }
}

static void add_docs(Pairing *pairing, uint32_t first_doc) {
  const Index *index = pairing->index;
  for (uint32_t doc = first_doc; pairing->count && doc < index->counts.docs; doc++) {
    Row row = index_row(index, doc);
    add_pairs(pairing, doc, row.words);
    add_pairs(pairing, doc, index_venue_words(index, doc));
    while (row.people.size && bitset_has(index->odd_names, doc))
      add_pairs(pairing, doc, person_words(index, take_person(&row.people)));
  }
}

static void write_lists(Pairing *pairing, const WordPairs *old, Buffer *out) {
  size_t lists = pairing->count * pairing->count, size = 0;
  for (size_t list = 0; list < lists; list++) {
    size += (old->count ? gaps_of(old, list).size : 0) + pairing->gaps[list].count;
    pairing->lists[list].end = narrow_offset(size);
  }
  buffer_add(out, (Text){(const char *)pairing->lists, lists * sizeof(PairList)});
  RESERVE(*out, size);
  for (size_t list = 0; list < lists; list++) {
    buffer_add(out, old->count ? gaps_of(old, list) : NO_TEXT);
    buffer_add(out, buffer_text(&pairing->gaps[list]));
    buffer_free(&pairing->gaps[list]);
  }
}

void word_pairs_write(const Index *index, const Index *old, Buffer *out) {
  WordPairs kept = old ? word_pairs_of(old) : (WordPairs){0};
  Ids words = old ? (Ids){0} : choose_words(index);
  for (size_t i = 0; i < kept.count; i++)
    PUSH(words, kept.words[i]);
  uint32_t count = (uint32_t)words.count;
  size_t lists = words.count * words.count;
  Pairing pairing = {index, count, NEW(PairList, lists), NEW(Buffer, lists)};
  for (size_t i = 0; i < count; i++)
    if (words.items[i] < ONE_BYTE_WORDS)
      pairing.place_of[words.items[i] + 1] = (uint8_t)(i + 1);
  for (size_t list = 0; kept.count && list < lists; list++)
    pairing.lists[list] = kept.lists[list];
  add_docs(&pairing, old ? old->counts.docs : 0);
  buffer_add(out, BYTES_OF(count));
  buffer_add(out, BYTES_IN(words));
  write_lists(&pairing, &kept, out);
  free(pairing.lists);
  free(pairing.gaps);
  free(words.items);
}

// The places of a matcher's paired words, as bits. Its other words go to `others`, if that is
// given.
static uint64_t paired_places(const WordPairs *pairs, const Matcher *matcher, Ids *others) {
  if (matcher->prefix.size || matcher->before_middle)
    return 0;
  uint64_t places = 0;
  EACH (word, matcher->words) {
    size_t place = 0;
    while (place < pairs->count && pairs->words[place] != *word)
      place++;
    if (place < pairs->count)
      places |= UINT64_C(1) << place;
    else if (others)
      PUSH(*others, *word);
  }
  return places;
}

static Texts lists_for(const WordPairs *pairs, uint64_t firsts, uint64_t seconds, uint64_t *bytes) {
  Texts lists = {0};
  EACH_BIT (first, &firsts, (uint32_t)pairs->count)
    EACH_BIT (second, &seconds, (uint32_t)pairs->count) {
      PUSH(lists, gaps_of(pairs, first * pairs->count + second));
      *bytes += LAST(lists).size;
    }
  return lists;
}

static bool is_settled_by_lists(const Atom *atom) {
  return atom->kind == ATOM_WORDS && atom->count == 2 && atom->scope == SCOPE_ANY &&
         !atom->whole_name && !atom->number.size;
}

// For a matcher and the next. Docs with a rarer form, such as "für" for "fur", may have the pair
// too.
static bool match_pair(Resources *resources, const WordPairs *pairs, const Matcher *first,
                       const DocSet *within, DocSet *sure, DocSet **unsure) {
  Ids others = {0};
  uint64_t bytes = 0;
  Texts lists = lists_for(pairs, paired_places(pairs, first, &others),
                          paired_places(pairs, first + 1, &others), &bytes);
  bool good = true;
  if (bytes * COST_GAP + others.count * COST_LIST < within->count * COST_CHECK) {
    DocSet *docs = set_take(resources);
    EACH (gaps, lists)
      doc_set_add_gaps(sure ? sure : docs, within, *gaps);
    good = postings_add_words(&resources->postings, &others, within, docs, resources->error);
    doc_set_count(docs);
    set_replace(resources, unsure, docs);
  }
  free(lists.items);
  free(others.items);
  return good;
}

bool word_pairs_match(Resources *resources, const Plan *plan, const Atom *atom,
                      const DocSet *within, DocSet *sure, DocSet **unsure) {
  WordPairs pairs = word_pairs_of(plan->index);
  for (size_t i = 1; atom->kind == ATOM_WORDS && i < atom->count; i++) {
    const Matcher *first = &plan->matchers.items[atom->first + i - 1];
    if (paired_places(&pairs, first, NULL) && paired_places(&pairs, first + 1, NULL) &&
        !match_pair(resources, &pairs, first, *unsure ? *unsure : within,
                    is_settled_by_lists(atom) ? sure : NULL, unsure))
      return false;
  }
  return true;
}
