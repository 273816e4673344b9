#include "search/match/lookup.h"

#include "indexer/text/identifier.h"

static bool find(Resources *resources, Field kind, Text value, Ids *docs) {
  docs->count = 0;
  if (value.size)
    store_find_all(resources->store, kind, value, resources->index->visible, docs);
  return docs->count;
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

static bool find_by_key(Resources *resources, Text identifier, Arena *arena, Ids *docs) {
  return find(resources, FIELD_KEY, identifier, docs) ||
         find(resources, FIELD_KEY, key_in_page_url(dblp_key_in_url(identifier, arena)), docs) ||
         (text_skip(&identifier, TEXT("DBLP:")) && find(resources, FIELD_KEY, identifier, docs));
}

static bool find_by_url(Resources *resources, Text url, Arena *arena, Ids *docs) {
  return find(resources, FIELD_URL, url, docs) ||
         find(resources, FIELD_URL, percent_decode(text_split(&url, '#'), arena), docs);
}

// A DOI comes before a key, since of the records that share one, only one has it as its key. Some
// DOIs end in a full stop, so the text is taken to the letter first.
static bool find_as_written(Resources *resources, Text identifier, Arena *arena, Ids *docs) {
  return find(resources, FIELD_DOI, doi_stated(identifier, arena), docs) ||
         find_by_key(resources, identifier, arena, docs) ||
         find_by_url(resources, identifier, arena, docs);
}

void lookup_identifier(Resources *resources, Text identifier, Ids *docs) {
  Arena arena = {0};
  identifier = text_trim(identifier);
  Text bare = identifier_unwrap(identifier);
  if (!find_as_written(resources, identifier, &arena, docs) &&
      (bare.size == identifier.size || !find_as_written(resources, bare, &arena, docs)) &&
      !find(resources, FIELD_DOI, doi_parse(identifier, &arena), docs))
    find(resources, FIELD_ARXIV, arxiv_parse(identifier, &arena), docs);
  arena_free(&arena);
}
