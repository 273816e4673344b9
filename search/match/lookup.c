#include "search/match/lookup.h"

#include "indexer/text/identifier.h"

static uint32_t find_key(Resources *resources, Text key) {
  return store_find(resources->store, FIELD_KEY, key, resources->index->visible);
}

// As in https://dblp.org/rec/bibtex/conf/gi/Ley97.html?view=bibtex
static Text key_in_page_url(Text path) {
  static const char *const starts[] = {"bibtex/", "bib/",  "bib0/", "bib1/",
                                       "bib2/",   "html/", "xml/"};
  static const char *const ends[] = {".html", ".bib", ".xml", ".rdf", ".nt", ".ttl", ".ris"};
  path = text_split(&path, '?');
  path = text_split(&path, '#');
  for (size_t i = 0; i < COUNT(starts); i++)
    text_skip(&path, text_of(starts[i]));
  for (size_t i = 0; i < COUNT(ends); i++)
    text_drop(&path, text_of(ends[i]));
  return path;
}

static uint32_t find_as_written(Resources *resources, Text identifier, Arena *arena) {
  uint32_t doc = find_key(resources, identifier);
  Text key = dblp_key_in_url(identifier, arena), doi = doi_parse(identifier, arena);
  if (doc == NO_ID && key.size)
    doc = find_key(resources, key_in_page_url(key));
  if (doc == NO_ID && text_skip(&identifier, TEXT("DBLP:")))
    doc = find_key(resources, identifier);
  return doc == NO_ID && doi.size
             ? store_find(resources->store, FIELD_DOI, doi, resources->index->visible)
             : doc;
}

void lookup_identifier(Resources *resources, Text identifier, Ids *docs) {
  enum { MAX_STOPS = 2 };
  Arena arena = {0};
  identifier = text_trim(identifier);
  uint32_t doc = find_as_written(resources, identifier, &arena);
  // A reference may end its DOI with a full stop.
  for (int stops = 0;
       doc == NO_ID && stops < MAX_STOPS && is_one_of(text_last(identifier), ".,;)]"); stops++) {
    identifier.size--;
    doc = find_as_written(resources, identifier, &arena);
  }
  arena_free(&arena);
  docs->count = 0;
  if (doc != NO_ID)
    PUSH(*docs, doc);
}
