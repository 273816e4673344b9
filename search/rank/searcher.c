#include "search/rank/searcher.h"

#include "indexer/base/parallel.h"

Searcher *searcher_new(const Index *index) {
  Searcher *searcher = NEW(Searcher, 1);
  searcher->index = searcher->postings.index = searcher->tally.index = index;
  searcher->store = store_new(index);
  searcher->visible = doc_set_view(index->visible, index->counts.docs,
                                   MIN(index->counts.records, index->counts.docs));
  for (SetName name = 0; name < SET_COUNT; name++)
    searcher->sets[name] = doc_set_new(index->counts.docs);
  plan_reset(&searcher->plan, index);
  return searcher;
}

void searcher_free(Searcher *searcher) {
  if (!searcher)
    return;
  store_free(searcher->store);
  postings_close(&searcher->postings);
  tally_free(&searcher->tally);
  query_free(&searcher->query);
  plan_free(&searcher->plan);
  void *owned[] = {searcher->visible.used,       searcher->doc_weights, searcher->best.items,
                   searcher->whole_titles.items, searcher->hits.items,  searcher->fillers.items,
                   searcher->corrected.items};
  for (size_t i = 0; i < COUNT(owned); i++)
    free(owned[i]);
  for (SetName name = 0; name < SET_COUNT; name++)
    doc_set_free(&searcher->sets[name]);
  free(searcher);
}

const Index *searcher_index(const Searcher *searcher) {
  return searcher->index;
}

Store *searcher_store(Searcher *searcher) {
  return searcher->store;
}

DocSet *searcher_empty_set(Searcher *searcher, SetName name) {
  doc_set_clear(&searcher->sets[name]);
  return &searcher->sets[name];
}

const DocSet *searcher_settle_set(Searcher *searcher, SetName made, SetName kept) {
  DocSet set = searcher->sets[made];
  doc_set_count(&set);
  searcher->sets[made] = searcher->sets[kept];
  searcher->sets[kept] = set;
  return &searcher->sets[kept];
}

bool searcher_has_time(Searcher *searcher) {
  if (searcher->clock_deadline <= 0 || clock_seconds() < searcher->clock_deadline ||
      thread_seconds() < searcher->thread_deadline)
    return true;
  searcher->refused = true;
  return FAIL(searcher->error, "the query takes too long; use fewer or rarer words");
}
