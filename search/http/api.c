#include "search/http/api.h"

#include "search/render/listing.h"
#include "search/render/record_json.h"

enum { DEFAULT_HITS = 10, MAX_SUGGESTIONS = 100 };

static SearchRequest request_of(const Exchange *exchange, Text *filter) {
  *filter = exchange_parameter(exchange, "filter");
  return (SearchRequest){.query = exchange_parameter(exchange, "q"), .filters = {filter, 1}};
}

bool api_search(Exchange *exchange) {
  Text filter;
  SearchRequest request = request_of(exchange, &filter);
  int sort = SORT_RELEVANCE;
  bool exact = false, highlights = false;
  request.limit = DEFAULT_HITS;
  if (!exchange_number(exchange, "limit", MAX_HITS, &request.limit) ||
      !exchange_number(exchange, "offset", MAX_OFFSET, &request.offset) ||
      !exchange_choice(exchange, "sort", sort_names, COUNT(sort_names), &sort) ||
      !exchange_flag(exchange, "prefix", &request.last_is_prefix) ||
      !exchange_flag(exchange, "exact", &exact) ||
      !exchange_flag(exchange, "highlights", &highlights))
    return false;
  if (!facets_parse(exchange_parameter(exchange, "facets"), &request.facets, &exchange->error))
    return REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "%s", exchange->error.message);
  request.sort = (Sort)sort;
  request.relax = !exact;
  request.literal = exact;
  return exchange_search(exchange, &request) &&
         reply_write_json(exchange->searcher, &request, &exchange->reply, highlights,
                          &exchange->body, &exchange->error);
}

bool api_record(Exchange *exchange) {
  static const char *const content_types[FORMAT_COUNT] = {[FORMAT_JSON] = JSON_TYPE,
                                                          [FORMAT_JSONL] = JSON_TYPE,
                                                          [FORMAT_CSL_JSON] = JSON_TYPE,
                                                          [FORMAT_CSV] = "text/csv; charset=utf-8"};
  int format = FORMAT_JSON;
  Text key = exchange_parameter(exchange, "key");
  if (!key.size)
    return REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "key must name a record by its key, DOI or URL");
  const Record *record = exchange_choice(exchange, "format", format_names, FORMAT_COUNT, &format)
                             ? exchange_find(exchange, key)
                             : NULL;
  if (!record)
    return false;
  // One object, not a list.
  Listing listing = {.format = format == FORMAT_JSON ? FORMAT_JSONL : (Format)format};
  listing_begin(&listing, &exchange->body);
  listing_add(&listing, record, 0, &exchange->body);
  listing_end(&listing, &exchange->body);
  exchange->content_type = content_types[format] ? content_types[format] : TEXT_TYPE;
  return true;
}

bool api_suggest(Exchange *exchange) {
  static const char *const names[] = {
      [SUGGEST_WORDS] = "words", [SUGGEST_AUTHORS] = "authors", [SUGGEST_VENUES] = "venues"};
  Text filter;
  SearchRequest request = request_of(exchange, &filter);
  size_t limit = DEFAULT_HITS;
  request.last_is_prefix = true;
  if (!exchange_number(exchange, "limit", MAX_SUGGESTIONS, &limit) ||
      !exchange_search(exchange, &request))
    return false;
  Json json = {.out = &exchange->body};
  json_open(&json, NULL, '{');
  json_text(&json, "query", request.query);
  bool good = true;
  for (SuggestKind kind = 0; good && kind < COUNT(names); kind++) {
    json_open(&json, names[kind], '[');
    CountedValues found = {0};
    good = !text_trim(request.query).size || exchange_suggest(exchange, kind, limit, false, &found);
    EACH (value, found.values)
      counted_write_json(&json, value->value, value->count);
    counted_values_free(&found);
    json_close(&json, ']');
  }
  json_close(&json, '}');
  return good;
}
