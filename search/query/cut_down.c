// A question or an abstract that has more words than a plan can hold.
#include "indexer/base/catalog.h"
#include "indexer/text/stop_words.h"
#include "search/query/parser.h"

typedef enum { DROP_STOP_WORDS, DROP_REPEATS, DROP_LAST_WORDS } Step;

// Not an exclusion, an alternative or a field, whose loss would change what is asked.
static bool is_expendable(const Query *query, size_t number) {
  const Item *item = &query->items.items[number];
  return item->kind == ITEM_WORDS && item->scope == SCOPE_ANY && !item->negated &&
         !item->alternative && query_clause_size(query, number) == 1;
}

static Text first_form(const Query *query, const Item *item) {
  return query->words.items[item->first_word].form;
}

static bool is_repeat(const Query *query, const Item *item, const Catalog *seen) {
  return catalog_find(seen, first_form(query, item)) != NO_ID;
}

// Removes the items without words that had some, and the words that no item has.
static void close_gaps(Query *query) {
  size_t items = 0, words = 0, last_old = SIZE_MAX;
  EACH (item, query->items) {
    if (item->kind == ITEM_WORDS && !item->word_count)
      continue;
    // "Liu 0002" has an alternative that shares the word "Liu", two items back.
    bool shares = item->word_count && last_old != SIZE_MAX && item->first_word <= last_old;
    if (shares) {
      item->first_word = words - 1 - MIN(last_old - item->first_word, words - 1);
    } else if (!item->word_count) {
      item->first_word = words;
    } else {
      last_old = item->first_word + item->word_count - 1;
      memmove(query->words.items + words, query->words.items + item->first_word,
              item->word_count * sizeof *query->words.items);
      item->first_word = words;
      words += item->word_count;
    }
    query->items.items[items++] = *item;
  }
  query->items.count = items;
  query->words.count = words;
}

static void drop(Query *query, Step step) {
  size_t excess = query_size(query) - MAX_QUERY_WORDS;
  Catalog seen = {0};
  for (size_t i = 0; i < query->items.count && (excess || step != DROP_LAST_WORDS); i++) {
    size_t number = step == DROP_LAST_WORDS ? query->items.count - 1 - i : i;
    Item *item = &query->items.items[number];
    bool is_shared = number + 2 < query->items.count && item[2].number.size;
    if (!is_expendable(query, number) || is_shared)
      continue;
    if (step == DROP_LAST_WORDS) {
      size_t dropped = MIN(excess, item->word_count);
      item->word_count -= dropped;
      excess -= dropped;
    } else if (item->word_count == 1) {
      Text form = first_form(query, item);
      item->word_count =
          !(step == DROP_STOP_WORDS ? is_stop_word(form) : is_repeat(query, item, &seen));
      catalog_intern(&seen, form);
    }
  }
  catalog_free(&seen);
  close_gaps(query);
}

void query_cut_down(Query *query) {
  size_t words = query->words.count;
  for (Step step = DROP_STOP_WORDS; step <= DROP_LAST_WORDS && !query_fits_one_plan(query); step++)
    drop(query, step);
  query->words_dropped = words - query->words.count;
}
