#include "search/rank/candidates.h"

#include "search/rank/order.h"

Candidates candidates_start(Resources *resources, const DocSet *within) {
  if (!resources->doc_weights)
    resources->doc_weights = NEW(uint16_t, resources->index->counts.docs);
  return (Candidates){resources, within};
}

void candidates_free(Candidates *candidates) {
  EACH (doc, candidates->weighed)
    candidates->resources->doc_weights[*doc] = 0;
  free(candidates->weighed.items);
}

static void add_docs(Candidates *candidates, const DocSet *docs, uint16_t weight) {
  uint16_t *weights = candidates->resources->doc_weights;
  Ids weighed = candidates->weighed;
  uint32_t batch[DOC_BATCH], next = 0;
  for (size_t count; (count = doc_set_list(docs, &next, docs->end, batch, DOC_BATCH));) {
    RESERVE(weighed, count);
    for (const uint32_t *doc = batch; doc < batch + count; doc++) {
      weighed.items[weighed.count] = *doc;
      weighed.count += !weights[*doc];
      weights[*doc] += weight;
    }
  }
  candidates->weighed = weighed;
}

void candidates_add_all(Candidates *candidates) {
  add_docs(candidates, candidates->within, 1);
}

bool candidates_add(Candidates *candidates, const Ids *words, float weight) {
  Resources *resources = candidates->resources;
  DocSet *docs = set_take(resources);
  bool good =
      postings_add_words(&resources->postings, words, candidates->within, docs, resources->error);
  add_docs(candidates, docs, (uint16_t)(1 + weight));
  set_return(resources, docs);
  return good && has_time(resources);
}

void candidates_choose(const Candidates *candidates, size_t wanted, Pairs *best) {
  const uint16_t *weights = candidates->resources->doc_weights;
  uint32_t counts[1024] = {0}, least = COUNT(counts);
  EACH (doc, candidates->weighed)
    counts[MIN(weights[*doc], COUNT(counts) - 1)]++;
  for (size_t enough = 0; least && enough < wanted;)
    enough += counts[--least];
  best->count = 0;
  EACH (doc, candidates->weighed)
    if (weights[*doc] >= least)
      PUSH(*best,
           ranked_without_importance(candidates->resources->index, *doc, weights[*doc]).pair);
  pairs_sort(best->items, best->count);
  best->count = MIN(best->count, wanted);
}

void keep_the_close(Pairs *best, unsigned share) {
  best->count = MIN(best->count, MAX_PARTIAL_HITS);
  while (best->count &&
         ranked_points((Ranked){LAST(*best)}) * share < ranked_points((Ranked){best->items[0]}))
    best->count--;
}

float share_with_text(const Index *index, const Pairs *best) {
  size_t with_text = 0;
  EACH (entry, *best)
    with_text += index->traits[ranked_doc(*entry)].has_text;
  return (float)with_text / (float)MAX(best->count, 1);
}
