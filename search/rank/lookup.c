// What a text means apart from a search: the record it names, and the words it has highlighted.

#include "indexer/format/identifier.h"
#include "indexer/format/person.h"
#include "indexer/format/tokenizer.h"
#include "search/rank/searcher.h"
#include "search/rank/variants.h"

static uint32_t find_key(Searcher *searcher, Text key) {
  return store_find(searcher->store, FIELD_KEY, key, searcher->index->visible);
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

static uint32_t find_as_written(Searcher *searcher, Text identifier, Arena *arena) {
  uint32_t doc = find_key(searcher, identifier);
  Text key = dblp_key_in_url(identifier, arena), doi = doi_parse(identifier, arena);
  if (doc == NO_ID && key.size)
    doc = find_key(searcher, key_in_page_url(key));
  if (doc == NO_ID && text_skip(&identifier, TEXT("DBLP:")))
    doc = find_key(searcher, identifier);
  return doc == NO_ID && doi.size
             ? store_find(searcher->store, FIELD_DOI, doi, searcher->index->visible)
             : doc;
}

uint32_t search_identifier(Searcher *searcher, Text identifier) {
  enum { MAX_STOPS = 2 };
  Arena arena = {0};
  identifier = text_trim(identifier);
  uint32_t doc = find_as_written(searcher, identifier, &arena);
  // A reference may end its DOI with a full stop.
  for (int stops = 0;
       doc == NO_ID && stops < MAX_STOPS && is_one_of(text_last(identifier), ".,;)]"); stops++) {
    identifier.size--;
    doc = find_as_written(searcher, identifier, &arena);
  }
  arena_free(&arena);
  return doc;
}

void hits_prefetch(const Index *index, const Hit *hits, size_t count) {
  count = MIN(count, PREFETCHED_HITS);
  for (size_t i = 0; i < count; i++) {
    prefetch(list_at(&index->rows, hits[i].doc).data);
    Text frame = list_at(&index->frames, hits[i].doc / FRAME_DOCS);
    for (size_t line = 0; line < MIN(frame.size, 512); line += 64)
      prefetch(frame.data + line);
    prefetch(index_context(index, hits[i].doc));
  }
  for (size_t i = 0; i < count; i++)
    people_prefetch(index, index_row(index, hits[i].doc).people);
}

bool search_matched(const Searcher *searcher, uint32_t doc) {
  return doc < searcher->index->counts.docs && doc_set_has(&searcher->sets[SET_MATCHES], doc);
}

void search_highlight(Searcher *searcher, Text text, Scope scope, Texts *spans) {
  spans->count = 0;
  Tokenizer words;
  for (tokenizer_start(&words, searcher->plan.matchers.count ? text : NO_TEXT);
       tokenizer_next(&words);) {
    if (!plan_may_match(&searcher->plan, words.form))
      continue;
    uint32_t word = variants_exact(searcher->index, words.form, &searcher->plan.arena);
    if (word < searcher->index->words.count &&
        marks_of(&searcher->plan.marks, word, scope)->shown & scope)
      PUSH(*spans, words.span);
  }
}
