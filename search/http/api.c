#include "search/http/api.h"

#include "indexer/base/figure.h"
#include "indexer/base/threshold.h"
#include "search/other_versions.h"
#include "search/render/people_output.h"
#include "search/render/reply_json.h"

enum { DEFAULT_HITS = 10, MAX_SUGGESTIONS = 100, MAX_EXPORTED = 10000 };

// What a list of hits and its download have in common.
static bool read_search(Exchange *exchange, SearchRequest *request) {
  int sort = SORT_RELEVANCE;
  *request = exchange_request(exchange);
  bool valid = exchange_choice(exchange, "sort", sort_names, COUNT(sort_names), &sort) &&
               exchange_flag(exchange, "prefix", &request->last_is_prefix) &&
               exchange_flag(exchange, "exact", &request->literal);
  request->sort = (Sort)sort;
  request->relax = !request->literal;
  request->limit = DEFAULT_HITS;
  return valid;
}

bool api_search(Exchange *exchange) {
  SearchRequest request;
  bool highlights = false;
  if (!read_search(exchange, &request) ||
      !exchange_number(exchange, "limit", MAX_HITS, &request.limit) ||
      !exchange_number(exchange, "offset", MAX_OFFSET, &request.offset) ||
      !exchange_flag(exchange, "highlights", &highlights))
    return false;
  if (!facets_parse(exchange_parameter(exchange, "facets"), &request.facets, &exchange->error))
    return REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "%s", exchange->error.message);
  return exchange_search(exchange, &request) &&
         reply_write_json(exchange->searcher, &request, &exchange->reply, highlights,
                          &exchange->body, &exchange->error);
}

bool api_export(Exchange *exchange) {
#define FILE_ENDING(ending) "attachment; filename=\"publications." ending "\""
  static const char *const dispositions[FORMAT_COUNT] = {
      [FORMAT_TEXT] = FILE_ENDING("txt"),    [FORMAT_JSON] = FILE_ENDING("json"),
      [FORMAT_JSONL] = FILE_ENDING("jsonl"), [FORMAT_KEYS] = FILE_ENDING("txt"),
      [FORMAT_BIBTEX] = FILE_ENDING("bib"),  [FORMAT_CSL_JSON] = FILE_ENDING("json"),
      [FORMAT_CSV] = FILE_ENDING("csv"),     [FORMAT_HTML] = FILE_ENDING("html")};
  SearchRequest request;
  int format = FORMAT_BIBTEX;
  if (!read_search(exchange, &request) ||
      !exchange_choice(exchange, "format", format_names, FORMAT_COUNT, &format))
    return false;
  Listing listing = {(Format)format};
  listing_prepare_search(&listing, &request, &exchange->reply);
  request.limit = threshold(MAX_EXPORTED);
  if (!exchange_search(exchange, &request))
    return false;
  if (exchange->reply.total > request.limit)
    return REFUSE(exchange, MHD_HTTP_BAD_REQUEST,
                  "%s records are too many to download; narrow the search to at most %s",
                  grouped(exchange->reply.total).string, grouped(request.limit).string);
  exchange->disposition = dispositions[format];
  return exchange_list(exchange, &listing, &exchange->reply.hits);
}

static bool read_key(Exchange *exchange, Text *key) {
  *key = exchange_parameter(exchange, "key");
  return key->size ||
         REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "key must name a record by its key, DOI or URL");
}

bool api_record(Exchange *exchange) {
  int format = FORMAT_JSON;
  Text key;
  // In JSON it is one object, not a list.
  return read_key(exchange, &key) &&
         exchange_choice(exchange, "format", format_names, FORMAT_COUNT, &format) &&
         exchange_show(exchange, &(Listing){format == FORMAT_JSON ? FORMAT_JSONL : (Format)format},
                       key);
}

static bool write_versions(Exchange *exchange, uint32_t doc, const Hits *versions) {
  Json json = {.out = &exchange->body};
  const Record *record = exchange_read(exchange, doc);
  if (!record)
    return false;
  json_open(&json, NULL, '{');
  json_text(&json, "key", record->fields[FIELD_KEY]);
  json_open(&json, "versions", '[');
  EACH (version, *versions) {
    if (!(record = exchange_read(exchange, version->doc)))
      return false;
    record_write_json(&json, NULL, record);
  }
  json_close(&json, ']');
  json_close(&json, '}');
  return true;
}

bool api_versions(Exchange *exchange) {
  Text key;
  uint32_t doc = read_key(exchange, &key) ? exchange_find(exchange, key) : NO_ID;
  if (doc == NO_ID)
    return false;
  Texts filters = exchange_request(exchange).filters;
  Hits versions = {0};
  bool good = other_versions_find(exchange->searcher, doc, &filters, &versions, &exchange->error)
                  ? write_versions(exchange, doc, &versions)
                  : exchange_searcher_failed(exchange);
  free(versions.items);
  return good;
}

bool api_suggest(Exchange *exchange) {
  static const char *const names[] = {
      [SUGGEST_WORDS] = "words", [SUGGEST_AUTHORS] = "authors", [SUGGEST_VENUES] = "venues"};
  SearchRequest request = exchange_request(exchange);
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
    CountedValues found = {0};
    good = !text_trim(request.query).size || exchange_suggest(exchange, kind, limit, false, &found);
    counted_write_json(&json, names[kind], &found);
    counted_values_free(&found);
  }
  json_close(&json, '}');
  return good;
}

bool api_person(Exchange *exchange) {
  static const char *const parameters[] = {[BY_ANYTHING] = "q", [BY_ID] = "id", [BY_NAME] = "name"};
  PersonQuery query = {.filters = exchange_request(exchange).filters};
  while (!(query.text = exchange_parameter(exchange, parameters[query.kind])).size)
    if (query.kind++ == BY_NAME)
      return REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "q must be a name, a pid or an ORCID");
  size_t most_coauthors = SIZE_MAX;
  People people = {0};
  bool good = exchange_number(exchange, "limit", UINT32_MAX, &most_coauthors) &&
              exchange_find_people(exchange, &query, &people);
  if (good)
    people_write_json(query.text, &people, most_coauthors, &exchange->body);
  people_free(&people);
  return good;
}

bool api_info(Exchange *exchange) {
  PubdexInfo info = pubdex_info(searcher_pubdex(exchange->searcher));
  Json json = {.out = &exchange->body};
  json_open(&json, NULL, '{');
  json_number(&json, "records", info.records);
  updated_write_json(&json, &info);
  json_flag(&json, "citations", info.has_citations);
  json_close(&json, '}');
  return true;
}
