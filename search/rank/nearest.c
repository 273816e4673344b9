#include "search/rank/nearest.h"

#include "search/match/match.h"
#include "search/rank/resemblance.h"
#include "search/rank/top.h"

enum { MAX_NEAREST = 100, MIN_REFERENCE_PIECES = 8, POINT_SCALE = 50 };

// A reference is usually settled by its rarest words. If not, more are read.
static const struct {
  unsigned share; // of the records: how many postings may be read
  size_t min_lists, candidates;
} rounds[] = {{300, 3, 40}, {6, 4, 400}};

typedef struct {
  Searcher *searcher;
  Pieces pieces;
  Pair order[MAX_QUERY_WORDS]; // records -> piece
  size_t lists, lists_read;
  uint64_t postings_read;
  Ids weighed; // the docs with a weight
} Nearest;

static bool read_list(Nearest *nearest, size_t number) {
  Searcher *searcher = nearest->searcher;
  const Index *index = searcher->index;
  const Piece *piece = &nearest->pieces.items[number];
  const Matcher *matcher = &searcher->plan.matchers.items[number];
  DocSet *docs = searcher_empty_set(searcher, SET_MATCHER);
  if (!postings_add_words(&searcher->postings, &matcher->words, &searcher->sets[SET_MATCHES], docs,
                          searcher->error))
    return false;
  uint16_t weight = (uint16_t)(1 + word_weight(index, (uint32_t)matcher->estimate) *
                                       (piece->in_venue_part ? 4.0F : 10.0F));
  uint32_t batch[DOC_BATCH], next = 0;
  for (size_t count; (count = doc_set_list(docs, &next, docs->end, batch, DOC_BATCH));) {
    RESERVE(nearest->weighed, count);
    for (const uint32_t *doc = batch; doc < batch + count; doc++) {
      nearest->weighed.items[nearest->weighed.count] = *doc;
      nearest->weighed.count += !searcher->doc_weights[*doc];
      searcher->doc_weights[*doc] += weight;
    }
  }
  return searcher_has_time(searcher);
}

static void choose_candidates(Nearest *nearest, size_t wanted) {
  Searcher *searcher = nearest->searcher;
  uint32_t counts[1024] = {0}, least = COUNT(counts);
  EACH (doc, nearest->weighed)
    counts[MIN(searcher->doc_weights[*doc], COUNT(counts) - 1)]++;
  for (size_t enough = 0; least && enough < wanted;)
    enough += counts[--least];
  searcher->best.count = 0;
  EACH (doc, nearest->weighed)
    if (searcher->doc_weights[*doc] >= least)
      PUSH(searcher->best, top_entry(searcher->index, *doc, searcher->doc_weights[*doc]));
  pairs_sort(searcher->best.items, searcher->best.count);
  searcher->best.count = MIN(searcher->best.count, wanted);
}

// True if the best is convincing.
static bool compare_candidates(Nearest *nearest) {
  Searcher *searcher = nearest->searcher;
  Resemblance best = {0, false};
  EACH (entry, searcher->best) {
    uint32_t doc = top_hit(*entry).doc;
    Resemblance resemblance = resemblance_of(searcher, &nearest->pieces, doc);
    *entry = top_entry(searcher->index, doc,
                       (uint32_t)MIN(MAX(resemblance.points, 0) * POINT_SCALE, UINT16_MAX));
    if (resemblance.points > best.points)
      best = resemblance;
  }
  pairs_sort(searcher->best.items, searcher->best.count);
  return best.is_convincing;
}

static bool run_rounds(Nearest *nearest) {
  Searcher *searcher = nearest->searcher;
  for (size_t round = nearest->pieces.count < MIN_REFERENCE_PIECES; round < COUNT(rounds);
       round++) {
    uint64_t budget = MAX(searcher->index->counts.records / rounds[round].share, 500);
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
static void keep_the_close(Searcher *searcher) {
  DocSet *matches = searcher_empty_set(searcher, SET_MATCHES);
  size_t kept = 0;
  for (; kept < MIN(searcher->best.count, MAX_NEAREST) &&
         top_hit(searcher->best.items[kept]).score * 3 >= top_hit(searcher->best.items[0]).score;
       kept++)
    doc_set_add(matches, top_hit(searcher->best.items[kept]).doc);
  matches->count = searcher->best.count = kept;
}

static bool names_a_record(const Plan *plan) {
  EACH (clause, plan->clauses)
    if (!clause->negated && !clause->filter && !clause->relaxable &&
        plan->atoms.items[clause->first].kind == ATOM_DOC)
      return true;
  return false;
}

bool find_nearest(Searcher *searcher) {
  if (!match_docs(searcher, true))
    return false;
  Nearest *nearest = NEW(Nearest, 1);
  nearest->searcher = searcher;
  if (!searcher->doc_weights)
    searcher->doc_weights = NEW(uint16_t, searcher->index->counts.docs);
  if (names_a_record(&searcher->plan)) // A reference's DOI outweighs its words.
    EACH_DOC (doc, &searcher->sets[SET_MATCHES]) {
      searcher->doc_weights[doc] = 1;
      PUSH(nearest->weighed, doc);
    }
  pieces_compile(searcher, &nearest->pieces);
  for (size_t i = 0; i < nearest->pieces.count && searcher_total(searcher); i++) {
    const Piece *piece = &nearest->pieces.items[i];
    bool is_noise = nearest->pieces.count >= MIN_REFERENCE_PIECES &&
                    (piece->is_boilerplate || piece->year || piece->key.size == 1);
    if (searcher->plan.matchers.items[i].estimate && !is_noise)
      nearest->order[nearest->lists++] = (Pair){searcher->plan.matchers.items[i].estimate, i};
  }
  pairs_sort(nearest->order, nearest->lists);
  bool found = run_rounds(nearest);
  keep_the_close(searcher);
  EACH (doc, nearest->weighed)
    searcher->doc_weights[*doc] = 0;
  free(nearest->weighed.items);
  free(nearest);
  return found;
}
