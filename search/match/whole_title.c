#include "search/match/whole_title.h"

#include "indexer/text/fold.h"
#include "search/match/reading.h"

// "graph -survey" is the title "Graph -Survey", but not the title "Graph Survey".
static bool has_the_operators(const Searcher *searcher, Text title) {
  Query query = {0};
  Error ignored;
  bool same = !searcher->operators || (query_parse(&query, title, &(QueryOptions){0}, &ignored) &&
                                       query.operators == searcher->operators);
  query_free(&query);
  return same;
}

static bool passes_filters(Searcher *searcher, uint32_t doc) {
  reading_start(searcher, doc);
  EACH (clause, searcher->plan.clauses)
    if (clause->filter && !clause_holds(searcher, clause))
      return false;
  return true;
}

// The table of titles only suggests docs. A row is quicker to read than a record, which matters for
// the thousands that are called "Preface".
static bool has_the_title(Searcher *searcher, uint32_t doc, Text wanted, bool *good) {
  Text words = index_row(searcher->index, doc).words, rest = wanted;
  for (uint32_t word; (word = take_word(&words)) != NO_ID;)
    if (!text_skip(&rest, lexicon_plain_key(searcher->index, word)))
      return false;
  if (rest.size < wanted.size && !searcher->operators)
    return !rest.size;
  const Record *record = store_read(searcher->store, doc, searcher->error);
  *good = record;
  Buffer folded = {0};
  fold_title(record ? record->fields[FIELD_TITLE] : NO_TEXT, &folded);
  bool same = record && text_equal(buffer_text(&folded), wanted) &&
              has_the_operators(searcher, record->fields[FIELD_TITLE]);
  buffer_free(&folded);
  return same;
}

bool add_whole_titles(Searcher *searcher) {
  const Index *index = searcher->index;
  Buffer wanted = {0};
  Ids *docs = &searcher->whole_titles;
  DocSet *matches = &searcher->sets[SET_MATCHES];
  fold_title(searcher->text, &wanted);
  id_table_find(&index->by_title, text_hash(buffer_text(&wanted), 0),
                wanted.count ? index->counts.docs : 0, docs);
  size_t kept = 0;
  bool good = true;
  EACH (doc, *docs) {
    if (!good || !bitset_has(index->visible, *doc) ||
        !has_the_title(searcher, *doc, buffer_text(&wanted), &good) ||
        !passes_filters(searcher, *doc))
      continue;
    matches->count += !doc_set_has(matches, *doc);
    doc_set_add(matches, *doc);
    docs->items[kept++] = *doc;
  }
  docs->count = kept;
  buffer_free(&wanted);
  return good;
}
