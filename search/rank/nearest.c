#include "search/rank/nearest.h"

#include "search/rank/resemblance.h"
#include "search/rank/top.h"

enum { MAX_NEAREST = 100, MIN_REFERENCE_CLUES = 8, POINT_SCALE = 50 };

// A reference is usually settled by its rarest words. If not, more are read.
static const struct {
  unsigned share; // of the records: how many postings may be read
  size_t min_lists, candidates;
} rounds[] = {{300, 3, 40}, {6, 4, 400}};

typedef struct {
  Resources *resources;
  Plan *plan;
  const DocSet *within;
  Clues clues;
  Pair order[MAX_QUERY_WORDS]; // records -> clue
  size_t lists, lists_read;
  uint64_t postings_read;
  Ids weighed; // the docs with a weight
  Pairs best;  // see top.h
} Nearest;

static bool read_list(Nearest *nearest, size_t number) {
  Resources *resources = nearest->resources;
  const Index *index = resources->index;
  const Clue *clue = &nearest->clues.items[number];
  const Matcher *matcher = &nearest->plan->matchers.items[number];
  DocSet *docs = set_take(resources);
  bool good = postings_add_words(&resources->postings, &matcher->words, nearest->within, docs,
                                 resources->error);
  uint16_t weight = (uint16_t)(1 + word_weight(index, (uint32_t)matcher->estimate) *
                                       (clue->in_venue_part ? 4.0F : 10.0F));
  uint32_t batch[DOC_BATCH], next = 0;
  for (size_t count; (count = doc_set_list(docs, &next, docs->end, batch, DOC_BATCH));) {
    RESERVE(nearest->weighed, count);
    for (const uint32_t *doc = batch; doc < batch + count; doc++) {
      nearest->weighed.items[nearest->weighed.count] = *doc;
      nearest->weighed.count += !resources->doc_weights[*doc];
      resources->doc_weights[*doc] += weight;
    }
  }
  set_return(resources, docs);
  return good && has_time(resources);
}

static void choose_candidates(Nearest *nearest, size_t wanted) {
  Resources *resources = nearest->resources;
  uint32_t counts[1024] = {0}, least = COUNT(counts);
  EACH (doc, nearest->weighed)
    counts[MIN(resources->doc_weights[*doc], COUNT(counts) - 1)]++;
  for (size_t enough = 0; least && enough < wanted;)
    enough += counts[--least];
  nearest->best.count = 0;
  EACH (doc, nearest->weighed)
    if (resources->doc_weights[*doc] >= least)
      PUSH(nearest->best, top_entry(resources->index, *doc, resources->doc_weights[*doc]));
  pairs_sort(nearest->best.items, nearest->best.count);
  nearest->best.count = MIN(nearest->best.count, wanted);
}

// True if the best is convincing.
static bool compare_candidates(Nearest *nearest) {
  Resources *resources = nearest->resources;
  Resemblance best = {0, false};
  EACH (entry, nearest->best) {
    uint32_t doc = top_hit(*entry).doc;
    Resemblance resemblance = resemblance_of(nearest->plan, &nearest->clues, doc);
    *entry = top_entry(resources->index, doc,
                       (uint32_t)MIN(MAX(resemblance.points, 0) * POINT_SCALE, UINT16_MAX));
    if (resemblance.points > best.points)
      best = resemblance;
  }
  pairs_sort(nearest->best.items, nearest->best.count);
  return best.is_convincing;
}

static bool run_rounds(Nearest *nearest) {
  Resources *resources = nearest->resources;
  for (size_t round = nearest->clues.count < MIN_REFERENCE_CLUES; round < COUNT(rounds); round++) {
    uint64_t budget = MAX(resources->index->counts.records / rounds[round].share, 500);
    for (; nearest->lists_read < nearest->lists; nearest->lists_read++) {
      Pair next = nearest->order[nearest->lists_read];
      if (nearest->lists_read >= rounds[round].min_lists &&
          nearest->postings_read + next.key > budget)
        break;
      nearest->postings_read += next.key;
      if (!read_list(nearest, next.value))
        return false;
    }
    choose_candidates(nearest, rounds[round].candidates);
    if (compare_candidates(nearest))
      break;
  }
  return true;
}

// Those far behind the best are noise.
static void keep_the_close(const Pairs *best, Hits *hits) {
  hits->count = 0;
  for (size_t i = 0; i < MIN(best->count, MAX_NEAREST) &&
                     top_hit(best->items[i]).score * 3 >= top_hit(best->items[0]).score;
       i++)
    PUSH(*hits, top_hit(best->items[i]));
}

static void order_lists(Nearest *nearest) {
  for (size_t i = 0; i < nearest->clues.count && nearest->within->count; i++) {
    const Clue *clue = &nearest->clues.items[i];
    bool is_noise = nearest->clues.count >= MIN_REFERENCE_CLUES &&
                    (clue->is_boilerplate || clue->year || clue->key.size == 1);
    if (nearest->plan->matchers.items[i].estimate && !is_noise)
      nearest->order[nearest->lists++] = (Pair){nearest->plan->matchers.items[i].estimate, i};
  }
  pairs_sort(nearest->order, nearest->lists);
}

Plan *find_nearest(Resources *resources, const Query *query, const DocSet *within, bool are_named,
                   Hits *hits) {
  Plan *plan = plan_take(resources);
  Nearest *nearest = NEW(Nearest, 1);
  nearest->resources = resources;
  nearest->plan = plan;
  nearest->within = within;
  if (!resources->doc_weights)
    resources->doc_weights = NEW(uint16_t, resources->index->counts.docs);
  if (are_named) // A reference's DOI outweighs its words.
    EACH_DOC (doc, within) {
      resources->doc_weights[doc] = 1;
      PUSH(nearest->weighed, doc);
    }
  clues_compile(query, plan, &nearest->clues);
  order_lists(nearest);
  bool found = run_rounds(nearest);
  keep_the_close(&nearest->best, hits);
  EACH (doc, nearest->weighed)
    resources->doc_weights[*doc] = 0;
  free(nearest->weighed.items);
  free(nearest->best.items);
  free(nearest);
  if (!found)
    plan_return(resources, plan);
  return found ? plan : NULL;
}

bool find_nearest_to_text(Resources *resources, Text text, Hits *hits) {
  Query query = {0};
  Plan *plan = parse_for_index(resources, &query, text_clip(text, MAX_QUERY_BYTES),
                               (QueryOptions){.plain = true})
                   ? find_nearest(resources, &query, &resources->visible, false, hits)
                   : NULL;
  bool found = plan;
  plan_return(resources, plan);
  query_free(&query);
  return found;
}
