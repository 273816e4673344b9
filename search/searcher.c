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

// Each loop asks for what the next one reads.
void searcher_prefetch(const Searcher *searcher, const Hit *hits, size_t count) {
  const Index *index = searcher->resources.index;
  size_t columns = index->sections[SECTION_VOLUME_FIELDS].size;
  uint32_t docs[PREFETCHED_HITS];
  count = MIN(count, PREFETCHED_HITS);
  for (size_t i = 0; i < count; i++) {
    docs[i] = hits[i].doc;
    prefetch(&index->frames.ends[docs[i] / FRAME_DOCS]);
    prefetch(&index->doc_volumes[docs[i]]);
  }
  for (size_t i = 0; i < count; i++) {
    Text frame = list_at(&index->frames, docs[i] / FRAME_DOCS);
    for (size_t line = 0; line < MIN(frame.size + 63, 512); line += 64)
      prefetch(frame.data + line);
    prefetch(index_volume(index, docs[i]));
    prefetch(index->volume_labels + index_volume_id(index, docs[i]) * columns);
  }
  if (count)
    people_prefetch_rows(index, docs, count);
  for (size_t i = 0; i < count; i++) {
    const uint32_t *labels = index->volume_labels + index_volume_id(index, docs[i]) * columns;
    for (size_t column = 0; column < columns; column++)
      prefetch(list_at(&index->labels, labels[column]).data);
  }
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
