#include "search/match/whole_title.h"

#include "indexer/text/fold.h"

// "graph -survey" is the title "Graph -Survey", but not the title "Graph Survey".
// Within a longer title, a dash that a PDF has moved excludes nothing.
static bool has_the_operators(const Query *typed, Text title) {
  enum { MIN_TELLING_WORDS = 5 };
  size_t exclusions = 0;
  EACH (item, typed->items)
    exclusions += item->negated;
  if (typed->words.count >= MIN_TELLING_WORDS && exclusions == typed->operators &&
      !LAST(typed->items).negated)
    return true;
  Query query = {0};
  Error ignored;
  bool same = !typed->operators || (query_parse(&query, title, &(QueryOptions){0}, &ignored) &&
                                    query.operators == typed->operators);
  query_free(&query);
  return same;
}

// The table of titles only suggests docs. A row is quicker to read than a record, which matters for
// the thousands that are called "Preface".
static bool has_the_title(Resources *resources, const Query *typed, uint32_t doc, Text wanted,
                          bool *good) {
  Text words = index_row(resources->index, doc).words, rest = wanted;
  for (uint32_t word; (word = take_word(&words)) != NO_ID;)
    if (!text_skip(&rest, lexicon_plain_key(resources->index, word)))
      return false;
  if (rest.size < wanted.size && !typed->operators)
    return !rest.size;
  const Record *record = store_read(resources->store, doc, resources->error);
  *good = record;
  Buffer folded = {0};
  fold_title(record ? record->fields[FIELD_TITLE] : NO_TEXT, &folded);
  bool same = record && text_equal(buffer_text(&folded), wanted) &&
              has_the_operators(typed, record->fields[FIELD_TITLE]);
  buffer_free(&folded);
  return same;
}

bool find_whole_titles(Resources *resources, const Query *query, Ids *docs) {
  const Index *index = resources->index;
  Buffer wanted = {0};
  fold_title(query->text, &wanted);
  id_table_find(&index->by_title, text_hash(buffer_text(&wanted), 0),
                wanted.count ? index->counts.docs : 0, docs);
  size_t kept = 0;
  bool good = true;
  EACH (doc, *docs)
    if (good && bitset_has(index->visible, *doc) &&
        has_the_title(resources, query, *doc, buffer_text(&wanted), &good))
      docs->items[kept++] = *doc;
  docs->count = kept;
  buffer_free(&wanted);
  return good;
}
