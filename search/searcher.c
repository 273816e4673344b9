#include "indexer/format/person.h"
#include "search/handles.h"
#include "search/match/lookup.h"

Searcher *searcher_new(const Pubdex *pubdex) {
  Searcher *searcher = NEW(Searcher, 1);
  searcher->pubdex = pubdex;
  resources_init(&searcher->resources, pubdex->index);
  return searcher;
}

void searcher_free(Searcher *searcher) {
  if (!searcher)
    return;
  resources_free(&searcher->resources);
  free(searcher);
}

const Pubdex *searcher_pubdex(const Searcher *searcher) {
  return searcher->pubdex;
}

Resources *searcher_resources(Searcher *searcher, Error *error) {
  searcher->resources.error = error;
  searcher->resources.refused = false;
  return &searcher->resources;
}

void searcher_set_limit(Searcher *searcher, TimeLimit limit) {
  searcher->resources.deadline = deadline_after(limit.seconds, limit.is_abandoned, limit.context);
}

bool searcher_refused(const Searcher *searcher) {
  return searcher->resources.refused;
}

const Record *searcher_read(Searcher *searcher, uint32_t doc, Error *error) {
  return store_read(searcher_resources(searcher, error)->store, doc, error);
}

void searcher_prefetch(const Searcher *searcher, const Hit *hits, size_t count) {
  const Index *index = searcher->resources.index;
  count = MIN(count, PREFETCHED_HITS);
  for (size_t i = 0; i < count; i++) {
    prefetch(list_at(&index->rows, hits[i].doc).data);
    Text frame = list_at(&index->frames, hits[i].doc / FRAME_DOCS);
    for (size_t line = 0; line < MIN(frame.size, 512); line += 64)
      prefetch(frame.data + line);
    prefetch(index_volume(index, hits[i].doc));
  }
  for (size_t i = 0; i < count; i++)
    people_prefetch(index, index_row(index, hits[i].doc).people);
}

void searcher_find_all(Searcher *searcher, Text identifier, Ids *docs) {
  lookup_identifier(&searcher->resources, identifier, docs);
}

uint32_t searcher_find(Searcher *searcher, Text identifier) {
  Ids docs = {0};
  searcher_find_all(searcher, identifier, &docs);
  uint32_t first = docs.count ? docs.items[0] : NO_ID;
  free(docs.items);
  return first;
}
