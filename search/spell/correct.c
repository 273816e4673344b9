#include "search/spell/correct.h"

#include "indexer/base/pairs.h"
#include "search/spell/sample.h"

enum { MAX_VOTERS = 2000, WHOLE_TITLE_VOTES = 100000, WORDS_PER_SLIP = 3, FEW_WORDS = 3 };

typedef struct {
  Catalog wordings;
  Pairs votes; // by wording: how many words it changes, and its votes
  Ids words;
  Buffer wording;
} Ballot;

// The word of the doc that the matcher stands for, or NO_ID if the doc has what was typed.
static uint32_t replacement(const Index *index, const Matcher *matcher, const Ids *doc_words) {
  uint32_t best = NO_ID;
  for (size_t i = 0; i < matcher->words.count; i++) {
    uint32_t word = matcher->words.items[i], count = index_word_count(index, word).anywhere,
             most = index_word_count(index, best).anywhere;
    if (!ids_contain(doc_words, word))
      continue;
    if (i < matcher->first_respelled)
      return NO_ID;
    if (count > most ||
        (count == most && text_compare(lexicon_form(index, word), lexicon_form(index, best)) < 0))
      best = word;
  }
  return best;
}

static bool title_is_the_query(const Query *query, Plan *plan, uint32_t doc) {
  size_t count = 0;
  Text words = index_row(plan->index, doc).words;
  for (uint32_t word; (word = take_word(&words)) < plan->index->words.count; count++)
    if (!marks_of(&plan->marks, word, SCOPE_TITLE)->units)
      return false;
  return count == query->words.count;
}

static void vote(const Query *query, Plan *plan, uint32_t doc, Ballot *ballot) {
  Pair changes[MAX_QUERY_WORDS]; // offset in the query -> its word << 32 | the new word
  size_t count = 0;
  index_doc_words(plan->index, doc, &ballot->words);
  for (size_t i = 0; i < plan->matchers.count; i++) {
    const Matcher *matcher = &plan->matchers.items[i];
    uint32_t word = plan->respelled & matcher_bit(i)
                        ? replacement(plan->index, matcher, &ballot->words)
                        : NO_ID;
    if (word != NO_ID)
      changes[count++] =
          (Pair){(uint64_t)(query->words.items[matcher->query_word].span.data - query->text.data),
                 matcher->query_word << 32 | word};
  }
  if (!count)
    return;
  pairs_sort(changes, count);
  const char *copied = query->text.data;
  ballot->wording.count = 0;
  for (size_t i = 0; i < count; i++) {
    Text span = query->words.items[changes[i].value >> 32].span;
    if (span.data < copied) // Two readings of a name share its words.
      continue;
    buffer_add(&ballot->wording, text_between(copied, span.data));
    buffer_add(&ballot->wording, lexicon_form(plan->index, (uint32_t)changes[i].value));
    copied = text_end(span);
  }
  buffer_add(&ballot->wording, text_between(copied, text_end(query->text)));
  uint32_t wording = catalog_intern(&ballot->wordings, buffer_text(&ballot->wording));
  if (wording == ballot->votes.count)
    PUSH(ballot->votes, (Pair){count, 0});
  ballot->votes.items[wording].value +=
      title_is_the_query(query, plan, doc) && query->words.count > 1 ? WHOLE_TITLE_VOTES : 1;
}

// The wording with the fewest changes, then the most votes.
static void elect(const Query *query, Plan *plan, const DocSet *docs, size_t most_changes,
                  Buffer *corrected) {
  Ballot ballot = {0};
  Ids voters = sample_docs(plan->index, docs, MAX(docs->count / MAX_VOTERS, 1));
  EACH (doc, voters)
    vote(query, plan, *doc, &ballot);
  free(voters.items);
  List wordings = catalog_list(&ballot.wordings);
  Counted winner = {0, 0};
  for (size_t changes = 1; changes <= most_changes && !winner.count; changes++)
    for (uint32_t i = 0; i < ballot.votes.count; i++)
      if (ballot.votes.items[i].key == changes)
        commonest_offer(&winner, 1,
                        (Counted){i, (uint32_t)MIN(ballot.votes.items[i].value, UINT32_MAX)},
                        &wordings);
  if (winner.count)
    buffer_add(corrected, list_key(&wordings, winner.id));
  catalog_free(&ballot.wordings);
  free(ballot.votes.items);
  free(ballot.words.items);
  buffer_free(&ballot.wording);
}

static bool try_spelling(const Matches *typed, Filters *filters, Spelling spelling,
                         Buffer *corrected) {
  Resources *resources = typed->resources;
  size_t words = typed->query.words.count;
  Plan *plan = compile(resources, &typed->query, spelling);
  DocSet *docs =
      plan && plan->respelled ? filters_match(resources, filters, plan, ALL_CLAUSES) : NULL;
  bool good = plan && (docs || !plan->respelled);
  if (docs && docs->count)
    elect(&typed->query, plan, docs,
          spelling.words != RESPELL_ALL ? words : 1 + words / WORDS_PER_SLIP, corrected);
  set_return(resources, docs);
  plan_return(resources, plan);
  return good;
}

bool correct_spelling(const Matches *typed, Filters *filters, Respelled most, Buffer *corrected) {
  bool has_unknown_word = false;
  EACH (matcher, typed->plan->matchers)
    has_unknown_word |= !matcher->estimate;
  // Among many words, the second try covers the rare ones at little more cost than the first.
  bool skips_first =
      most == RESPELL_ALL && !has_unknown_word && typed->query.words.count > FEW_WORDS;
  if (!skips_first &&
      !try_spelling(typed, filters, (Spelling){MIN(most, RESPELL_RARE), false}, corrected))
    return false;
  return corrected->count || (most != RESPELL_ALL && !has_unknown_word) ||
         try_spelling(typed, filters, (Spelling){most, true}, corrected);
}
