#include "search/rank/terms.h"

#include "indexer/text/stop_words.h"
#include "search/rank/frequency.h"
#include "search/spell/stems.h"

enum { MAX_ASKED_TERMS = MAX_QUERY_WORDS - MAX_FEEDBACK_TERMS, MAX_DISTANCE = 4 };
// A word that is asked n times has n / (n + this) of the most stress.
static const float HALF_REPEATS = 3;
static const float ASKING_WORD = 0.15F; // It counts as so much of one occurrence.

bool is_asking_word(Text key) {
  static const char *const words[] = {
      "article",      "articles",  "paper",      "papers",     "publications", "literature",
      "interest",     "interests", "interested", "want",       "looking",      "please",
      "discuss",      "discusses", "discussing", "discussion", "discussions",  "deal",
      "dealing",      "describe",  "describing", "concerning", "regarding",    "particular",
      "particularly", "example",   "examples",   "find",       "exist",        "anyone"};
  return text_choice(key, words, COUNT(words)) >= 0;
}

static Matchers terms_with(const Terms *terms, uint32_t word) {
  return marks_of(&terms->plan->marks, word, SCOPE_ANY)->matchers;
}

// Takes the words. Returns the term that has the first of them already, or else a new one.
static uint32_t add_term(Terms *terms, Ids words, size_t room, Scope shown) {
  Plan *plan = terms->plan;
  Matchers known = words.count ? terms_with(terms, words.items[0]) : 0;
  if (known || !words.count || plan->matchers.count >= room) {
    free(words.items);
    return known ? (uint32_t)lowest_matcher(known) : NO_ID;
  }
  size_t term = plan_add_matcher(plan, (Matcher){.words = words}, (Marks){.shown = shown});
  terms->rarities[term] = rarity(plan->index->counts.records, plan->matchers.items[term].estimate);
  return (uint32_t)term;
}

static Ids list_forms(Plan *plan, Text form) {
  Ids words = {0};
  forms_of(plan->index, form, &plan->arena, &words);
  return words;
}

void terms_of_question(Terms *terms, Plan *plan, const Clues *clues, const Plan *clue_plan) {
  terms->plan = plan;
  uint32_t last = NO_ID;
  for (size_t i = 0; i < clues->count; i++) {
    Text key = clues->items[i].key;
    if (is_stop_word(key) || clues->items[i].is_firm)
      continue;
    Ids words = list_forms(plan, key);
    if (!words.count) // It may be a slip for some.
      EACH (word, clue_plan->matchers.items[i].words)
        PUSH(words, *word);
    bool asks = is_asking_word(key);
    uint32_t term = add_term(terms, words, MAX_ASKED_TERMS, asks ? 0 : SCOPE_ANY);
    if (term == NO_ID)
      continue;
    terms->asked[term] += asks ? ASKING_WORD : 1;
    if (last != NO_ID && last != term && !asks)
      terms->follows[last] |= matcher_bit(term);
    last = asks ? NO_ID : term;
  }
  for (size_t term = 0; term < plan->matchers.count; term++)
    terms->asked[term] = (1 + HALF_REPEATS) * saturation(terms->asked[term], HALF_REPEATS);
}

uint32_t terms_add_word(Terms *terms, uint32_t word) {
  Plan *plan = terms->plan;
  if (terms_with(terms, word))
    return (uint32_t)lowest_matcher(terms_with(terms, word));
  return add_term(terms, list_forms(plan, lexicon_form(plan->index, word)), MAX_QUERY_WORDS, 0);
}

static float count_at(const Passage *passage, size_t position) {
  return position < passage->title_words ? TITLE_WORD_COUNTS_AS : 1;
}

float passage_score(const Terms *terms, const Passage *passage, const float *weights) {
  float frequencies[MAX_QUERY_WORDS] = {0}, score = 0;
  Matchers found = 0;
  for (size_t i = 0; i < passage->words.count; i++) {
    Matchers here = terms_with(terms, passage->words.items[i]);
    if (here)
      frequencies[lowest_matcher(here)] += count_at(passage, i);
    found |= here;
  }
  for (; found; found &= found - 1) {
    size_t term = lowest_matcher(found);
    score += weights[term] * terms->rarities[term] * saturation(frequencies[term], passage->half);
  }
  return score;
}

float passage_proximity(const Terms *terms, const Passage *passage) {
  // How often each term has a neighbour of the question close after it, and that pair's rarity.
  float frequencies[MAX_QUERY_WORDS] = {0}, rarities[MAX_QUERY_WORDS] = {0}, score = 0;
  const Ids *words = &passage->words;
  for (size_t i = 0; i < words->count; i++) {
    Matchers here = terms_with(terms, words->items[i]);
    for (size_t gap = 1; here && gap <= MAX_DISTANCE && i + gap < words->count; gap++) {
      Matchers there = terms_with(terms, words->items[i + gap]);
      if (!there)
        continue;
      size_t a = lowest_matcher(here), b = lowest_matcher(there);
      bool in_order = terms->follows[a] & there;
      if (!in_order && !(terms->follows[b] & here))
        continue;
      size_t first = in_order ? a : b;
      frequencies[first] += count_at(passage, i) / (float)(in_order ? gap : gap + 1);
      rarities[first] = MAX(rarities[first], MIN(terms->rarities[a], terms->rarities[b]));
    }
  }
  for (size_t term = 0; term < terms->plan->matchers.count; term++)
    if (frequencies[term] > 0)
      score += rarities[term] * saturation(frequencies[term], passage->half);
  return score;
}
