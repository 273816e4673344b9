#include "search/rank/nearest.h"

#include "indexer/format/person.h"
#include "indexer/text/stop_words.h"
#include "search/rank/candidates.h"
#include "search/rank/order.h"
#include "search/rank/question.h"
#include "search/rank/resemblance.h"
#include "search/rank/terms.h"

enum { MIN_REFERENCE_CLUES = 8, POINT_SCALE = 50, REFERENCE_SHARE = 3 };

typedef struct {
  unsigned share; // of the records: how many postings may be read
  size_t min_lists, candidates;
} Round;

// A reference is usually settled by its rarest words. If not, more are read.
static const Round rounds[] = {{300, 3, 40}, {6, 4, 400}};
// A bibliography has many references that no record settles, so it gets only one short round.
static const Round quick_round = {1000, 4, 30};

typedef struct {
  Plan *plan;
  Clues clues;
  Candidates candidates;
  Pair order[MAX_QUERY_WORDS]; // records -> clue
  size_t lists, lists_read;
  uint64_t postings_read;
  Pairs best;          // of Ranked
  Resemblance closest; // of the first of them
} Nearest;

static bool read_list(Nearest *nearest, size_t clue) {
  const Matcher *matcher = &nearest->plan->matchers.items[clue];
  return candidates_add(&nearest->candidates, &matcher->words,
                        word_weight(nearest->plan->index, (uint32_t)matcher->estimate) *
                            (nearest->clues.items[clue].in_venue_part ? 4.0F : 10.0F));
}

static void prefetch_candidates(const Nearest *nearest, size_t at) {
  uint32_t docs[16];
  if (at % COUNT(docs))
    return;
  size_t count = MIN(nearest->best.count - at, COUNT(docs));
  for (size_t i = 0; i < count; i++)
    docs[i] = ranked_doc(nearest->best.items[at + i]);
  people_prefetch_rows(nearest->plan->index, docs, count);
}

static void compare_candidates(Nearest *nearest) {
  nearest->closest = (Resemblance){0};
  EACH (entry, nearest->best) {
    prefetch_candidates(nearest, (size_t)(entry - nearest->best.items));
    Ranked ranked = {*entry};
    Resemblance resemblance = resemblance_of(nearest->plan, &nearest->clues, ranked.doc);
    ranked_set_points(&ranked, (uint32_t)(MAX(resemblance.points, 0) * POINT_SCALE));
    *entry = ranked.pair;
    if (resemblance.points > nearest->closest.points)
      nearest->closest = resemblance;
  }
  pairs_sort(nearest->best.items, nearest->best.count);
}

static bool run_round(Nearest *nearest, Round round) {
  uint64_t budget = MAX(nearest->plan->index->counts.records / round.share, 500);
  for (; nearest->lists_read < nearest->lists; nearest->lists_read++) {
    Pair next = nearest->order[nearest->lists_read];
    if (nearest->lists_read >= round.min_lists && nearest->postings_read + next.key > budget)
      break;
    nearest->postings_read += next.key;
    if (!read_list(nearest, next.value))
      return false;
  }
  candidates_choose(&nearest->candidates, round.candidates, &nearest->best);
  compare_candidates(nearest);
  return true;
}

static bool run_rounds(Nearest *nearest) {
  for (size_t round = nearest->clues.count < MIN_REFERENCE_CLUES;
       round < COUNT(rounds) && !nearest->closest.is_convincing; round++)
    if (!run_round(nearest, rounds[round]))
      return false;
  return true;
}

static void order_lists(Nearest *nearest) {
  for (size_t i = 0; i < nearest->clues.count && nearest->candidates.within->count; i++) {
    const Clue *clue = &nearest->clues.items[i];
    bool is_noise = nearest->clues.count >= MIN_REFERENCE_CLUES &&
                    (clue->is_boilerplate || clue->year || clue->key.size == 1);
    if (nearest->plan->matchers.items[i].estimate && !is_noise && !clue->is_firm)
      nearest->order[nearest->lists++] = (Pair){nearest->plan->matchers.items[i].estimate, i};
  }
  pairs_sort(nearest->order, nearest->lists);
}

// Tells a question from a reference by its wording, and by how well a record explains it.
static bool is_question(const Nearest *nearest) {
  size_t stop_words = 0, reference_words = 0, asking_words = 0;
  for (size_t i = 0; i < nearest->clues.count; i++) {
    const Clue *clue = &nearest->clues.items[i];
    bool is_initial = clue->key.size == 1 && (clue->ends_part || !is_stop_word(clue->key));
    reference_words += clue->year || clue->is_boilerplate || is_initial;
    stop_words += !is_initial && is_stop_word(clue->key);
    asking_words += is_asking_word(clue->key);
  }
  const Resemblance *closest = &nearest->closest;
  bool has_abstracts = share_with_text(nearest->plan->index, &nearest->best) > 0.25F;
  // Among abstracts, half of some short title is often in a question by chance.
  float title_share = has_abstracts && !closest->has_author ? 0.75F : 0.5F;
  if (closest->title_share >= title_share && closest->query_share >= 0.5F)
    return false;
  bool is_prose = stop_words && stop_words + 2 * asking_words > 4 * reference_words;
  if (reference_words)
    return is_prose && !closest->is_convincing;
  return is_prose || has_abstracts;
}

// Returns the plan of the answers, which replace the nearest records. A query of stop words has
// none.
static Plan *answer(Resources *resources, Nearest *nearest, const DocSet *within, bool *good) {
  Plan *plan = plan_take(resources);
  Pairs answers = {0};
  *good = answer_question(resources, &nearest->clues, nearest->plan, within, plan, &answers);
  if (!answers.count) {
    free(answers.items);
    plan_return(resources, plan);
    return nearest->plan;
  }
  free(nearest->best.items);
  nearest->best = answers;
  plan_return(resources, nearest->plan);
  return plan;
}

typedef enum { NAMED_REFERENCE, REFERENCE, REFERENCE_OR_QUESTION } Purpose;

static Plan *find(Resources *resources, const Query *query, const DocSet *within, Purpose purpose,
                  Hits *hits) {
  Nearest *nearest = NEW(Nearest, 1);
  Plan *plan = nearest->plan = plan_take(resources);
  nearest->candidates = candidates_start(resources, within);
  if (purpose == NAMED_REFERENCE) // Its DOI outweighs its words.
    candidates_add_all(&nearest->candidates);
  nearest->clues.trusts_known_words = purpose == REFERENCE;
  clues_compile(query, plan, &nearest->clues);
  order_lists(nearest);
  bool good = purpose == REFERENCE ? run_round(nearest, quick_round) : run_rounds(nearest);
  candidates_free(&nearest->candidates);
  keep_the_close(&nearest->best, REFERENCE_SHARE);
  if (good && purpose == REFERENCE_OR_QUESTION && is_question(nearest))
    plan = answer(resources, nearest, within, &good);
  hits->count = 0;
  EACH (entry, nearest->best)
    PUSH(*hits, ranked_hit(*entry));
  free(nearest->best.items);
  free(nearest);
  if (!good)
    plan_return(resources, plan);
  return good ? plan : NULL;
}

Plan *find_nearest(Resources *resources, const Query *query, const DocSet *within, bool are_named,
                   Hits *hits) {
  return find(resources, query, within, are_named ? NAMED_REFERENCE : REFERENCE_OR_QUESTION, hits);
}

bool find_nearest_to_text(Resources *resources, Text text, Hits *hits) {
  Query query = {0};
  Plan *plan = parse_for_index(resources, &query, text_clip(text, MAX_QUERY_BYTES),
                               (QueryOptions){.plain = true})
                   ? find(resources, &query, &resources->visible, REFERENCE, hits)
                   : NULL;
  bool found = plan;
  plan_return(resources, plan);
  query_free(&query);
  return found;
}
