#include "search/http/dblp_venues.h"

#include "indexer/text/fold.h"

// Enough that the venue with just the query's words is among those that have more.
enum { MOST_COMPARED = 1000 };

static bool is_same_name(Text a, Text b) {
  Buffer first = {0}, second = {0};
  fold_title(a, &first);
  fold_title(b, &second);
  bool same = text_equal(buffer_text(&first), buffer_text(&second));
  buffer_free(&first);
  buffer_free(&second);
  return same;
}

static bool keep_only_named(CountedValues *venues, Text name) {
  EACH (venue, venues->values)
    if (is_same_name(venue->value, name)) {
      venues->values.items[0] = *venue;
      venues->values.count = venues->total = 1;
      return true;
    }
  return false;
}

static bool is_acronym(Text query) {
  for (size_t i = 0; i < query.size; i++)
    if (!is_alnum(query.data[i]))
      return false;
  return query.size;
}

// dblp names a stream by the acronym: CACM is journals/cacm. Its venue is the commonest there.
static bool put_stream_first(Exchange *exchange, Text folder, Text acronym, CountedValues *venues) {
  Buffer condition = {0};
  buffer_printf(&condition, "stream:%.*s/", TEXT_ARGS(folder));
  buffer_add_lowercase(&condition, acronym);
  Text query = arena_copy(&venues->arena, buffer_text(&condition));
  buffer_free(&condition);
  CountedValues found = {0};
  bool good = exchange_search(exchange, &(SearchRequest){query, .literal = true}) &&
              exchange_suggest(exchange, SUGGEST_VENUES, 1, true, &found);
  search_reply_free(&exchange->reply);
  EACH (venue, found.values) {
    CountedValue first = *venue;
    first.value = arena_copy(&venues->arena, venue->value);
    first.id = text_from(query, TEXT("stream:").size);
    size_t place = 0;
    while (place < venues->values.count && venues->values.items[place].number != first.number)
      place++;
    if (place == venues->values.count) {
      PUSH(venues->values, first);
      venues->total++;
    }
    memmove(venues->values.items + 1, venues->values.items, place * sizeof first);
    venues->values.items[0] = first;
  }
  counted_values_free(&found);
  return good;
}

bool dblp_find_venues(Exchange *exchange, Text query, size_t most, CountedValues *venues) {
  query = text_trim(query);
  bool is_whole = text_drop(&query, TEXT("$"));
  bool good = exchange_suggest(exchange, SUGGEST_VENUES, MAX(most, MOST_COMPARED), true, venues);
  if (good && !(is_whole && keep_only_named(venues, query)) && is_acronym(query))
    good = put_stream_first(exchange, TEXT("conf"), query, venues) &&
           put_stream_first(exchange, TEXT("journals"), query, venues);
  venues->values.count = MIN(venues->values.count, most);
  return good;
}
