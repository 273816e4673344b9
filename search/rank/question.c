#include "search/rank/question.h"

#include "indexer/text/stop_words.h"
#include "search/rank/best.h"
#include "search/rank/candidates.h"
#include "search/rank/frequency.h"
#include "search/rank/terms.h"

// The rarest terms name candidates, until their postings pass a share of the records.
enum { CANDIDATES = 300, POSTINGS_SHARE = 6, MIN_POSTINGS = 100000, MIN_LISTS = 3 };
enum {
  MAX_PASSAGE_WORDS = 2000,
  FEEDBACK_DOCS = 10,
  POINT_SCALE = 50,
  WEIGHT_SCALE = 10,
  ANSWER_SHARE = 5
};
// Beside BM25. Importance is in nats; feedback has this share of the best score.
static const float PROXIMITY = 0.4F, IMPORTANCE = 0.2F, FEEDBACK = 0.35F;

typedef struct {
  const Index *index;
  Terms terms;
  size_t count; // of the candidates
  uint32_t docs[CANDIDATES];
  Passage passages[CANDIDATES];
  float scores[CANDIDATES];
} Answering;

static bool find_candidates(Answering *answering, Resources *resources, const DocSet *within) {
  const Terms *terms = &answering->terms;
  Pairs order = {0}; // records -> term
  for (size_t term = 0; term < terms->plan->matchers.count; term++)
    PUSH(order, (Pair){terms->plan->matchers.items[term].estimate, term});
  pairs_sort(order.items, order.count);
  Candidates candidates = candidates_start(resources, within);
  uint64_t budget = MAX(answering->index->counts.records / POSTINGS_SHARE, MIN_POSTINGS), read = 0;
  bool good = true;
  for (size_t i = 0; good && i < order.count; i++) {
    size_t term = order.items[i].value;
    if ((read += order.items[i].key) > budget && i >= MIN_LISTS)
      break;
    good = candidates_add(&candidates, &terms->plan->matchers.items[term].words,
                          MIN(terms->asked[term] * terms->rarities[term] * WEIGHT_SCALE, 500));
  }
  candidates_choose(&candidates, CANDIDATES, &order);
  EACH (candidate, order)
    answering->docs[answering->count++] = ranked_doc(*candidate);
  candidates_free(&candidates);
  free(order.items);
  return good;
}

// The usual length is that of the candidates.
static void read_passages(Answering *answering) {
  float total = 1;
  for (size_t i = 0; i < answering->count; i++) {
    Passage *passage = &answering->passages[i];
    rows_prefetch(answering->index, answering->docs, i, answering->count);
    passage->title_words =
        index_doc_words(answering->index, answering->docs[i], &passage->words).title;
    passage->words.count = MIN(passage->words.count, MAX_PASSAGE_WORDS);
    total += (float)passage->words.count;
  }
  for (size_t i = 0; i < answering->count; i++)
    answering->passages[i].half =
        half_frequency((float)answering->passages[i].words.count, total / (float)answering->count);
}

// Lists the candidates with an abstract or keywords that score highest, the best first.
static size_t choose_examples(const Answering *answering, size_t examples[FEEDBACK_DOCS]) {
  Pair order[CANDIDATES];
  size_t count = 0;
  for (size_t i = 0; i < answering->count; i++)
    if (answering->index->traits[answering->docs[i]].has_text && answering->scores[i] > 0)
      order[count++] = (Pair){UINT64_MAX - (uint64_t)(answering->scores[i] * UINT16_MAX), i};
  pairs_sort(order, count);
  for (size_t i = 0; i < MIN(count, FEEDBACK_DOCS); i++)
    examples[i] = order[i].value;
  return MIN(count, FEEDBACK_DOCS);
}

// Appends each of a passage's words with its weight there, times `trust`.
static void list_words(const Index *index, const Passage *passage, float trust, Pairs *words) {
  size_t start = words->count, kept = start;
  EACH (word, passage->words)
    PUSH(*words, (Pair){*word, 0});
  pairs_sort(words->items + start, words->count - start);
  for (size_t run; start < words->count; start += run) {
    run = pairs_run(words->items, words->count, start);
    uint32_t word = (uint32_t)words->items[start].key,
             records = index_word_count(index, word).anywhere;
    float weight =
        trust * saturation((float)run, passage->half) * rarity(index->counts.records, records);
    if (records > 1)
      words->items[kept++] = (Pair){word, (uint64_t)(weight * UINT16_MAX)};
  }
  words->count = kept;
}

// Weighs the terms that the examples stress most, and adds those that the question lacks.
static void weigh_feedback(Answering *answering, const size_t *examples, size_t count,
                           float weights[MAX_QUERY_WORDS]) {
  const Index *index = answering->index;
  Pairs words = {0}, order = {0};
  for (size_t i = 0; i < count; i++) {
    float share = answering->scores[examples[i]] / answering->scores[examples[0]];
    list_words(index, &answering->passages[examples[i]], share * share, &words);
  }
  pairs_sort(words.items, words.count);
  for (size_t start = 0, run; start < words.count; start += run) {
    uint32_t word = (uint32_t)words.items[start].key;
    uint64_t sum = 0;
    run = pairs_run(words.items, words.count, start);
    for (size_t i = start; i < start + run; i++)
      sum += words.items[i].value;
    // Ties fall by the spelling, since a word's number depends on the index's history.
    PUSH(order, (Pair){~sum << 32 | (uint32_t)text_hash(lexicon_form(index, word), 0), word});
  }
  pairs_sort(order.items, order.count);
  for (size_t i = 0, taken = 0; i < order.count && taken < MAX_FEEDBACK_TERMS; i++) {
    uint32_t word = (uint32_t)order.items[i].value;
    if (is_stop_word(lexicon_plain_key(index, word)))
      continue;
    uint32_t term = terms_add_word(&answering->terms, word);
    if (term != NO_ID)
      weights[term] += (float)(~order.items[i].key >> 32);
    taken++;
  }
  free(words.items);
  free(order.items);
}

static void add_feedback(Answering *answering) {
  size_t examples[FEEDBACK_DOCS], count = choose_examples(answering, examples);
  if (count < 2)
    return;
  float weights[MAX_QUERY_WORDS] = {0}, likeness[CANDIDATES], most = 0;
  weigh_feedback(answering, examples, count, weights);
  for (size_t i = 0; i < answering->count; i++) {
    likeness[i] = passage_score(&answering->terms, &answering->passages[i], weights);
    most = MAX(most, likeness[i]);
  }
  float best = answering->scores[examples[0]];
  for (size_t i = 0; most > 0 && i < answering->count; i++)
    answering->scores[i] += FEEDBACK * (likeness[i] / most * best - answering->scores[i]);
}

static void choose_answers(const Answering *answering, Pairs *answers) {
  answers->count = 0;
  for (size_t i = 0; i < answering->count; i++)
    PUSH(*answers, ranked_without_importance(answering->index, answering->docs[i],
                                             (uint32_t)(answering->scores[i] * POINT_SCALE))
                       .pair);
  pairs_sort(answers->items, answers->count);
  keep_the_close(answers, ANSWER_SHARE);
}

static void order_answers(const Index *index, Pairs *answers) {
  EACH (answer, *answers) {
    uint32_t doc = ranked_doc(*answer);
    float nats = (float)index->traits[doc].importance / POINTS_PER_NAT;
    *answer =
        ranked_of(index, doc,
                  ranked_points((Ranked){*answer}) + (uint32_t)(IMPORTANCE * nats * POINT_SCALE))
            .pair;
  }
  best_settle(&(Best){index, answers->count, .demotes_versions = true, .list = *answers});
}

bool answer_question(Resources *resources, const Clues *clues, const Plan *clue_plan,
                     const DocSet *within, Plan *plan, Pairs *best) {
  Answering *answering = NEW(Answering, 1);
  const Terms *terms = &answering->terms;
  answering->index = resources->index;
  terms_of_question(&answering->terms, plan, clues, clue_plan);
  bool good = find_candidates(answering, resources, within);
  read_passages(answering);
  for (size_t i = 0; i < answering->count; i++)
    answering->scores[i] = passage_score(terms, &answering->passages[i], terms->asked) +
                           PROXIMITY * passage_proximity(terms, &answering->passages[i]);
  add_feedback(answering);
  choose_answers(answering, best);
  order_answers(resources->index, best);
  for (size_t i = 0; i < answering->count; i++)
    free(answering->passages[i].words.items);
  free(answering);
  return good;
}
