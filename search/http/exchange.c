#include "search/http/exchange.h"

static Text value_of(const Exchange *exchange, enum MHD_ValueKind kind, const char *name) {
  Text value = {0};
  MHD_lookup_connection_value_n(exchange->connection, kind, name, strlen(name), &value.data,
                                &value.size);
  return value.data ? value : NO_TEXT;
}

Text exchange_header(const Exchange *exchange, const char *name) {
  return value_of(exchange, MHD_HEADER_KIND, name);
}

Text exchange_parameter(const Exchange *exchange, const char *name) {
  return value_of(exchange, MHD_GET_ARGUMENT_KIND, name);
}

typedef struct {
  const char *name;
  Texts *values;
} Gathering;

static enum MHD_Result gather(void *context, enum MHD_ValueKind kind, const char *name,
                              size_t name_size, const char *value, size_t value_size) {
  (void)kind;
  Gathering *gathering = context;
  if (value_size && text_equal((Text){name, name_size}, text_of(gathering->name)))
    PUSH(*gathering->values, (Text){value, value_size});
  return MHD_YES;
}

static Texts all_values(const Exchange *exchange, const char *name, Texts *values) {
  values->count = 0;
  MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, gather,
                              &(Gathering){name, values});
  return *values;
}

SearchRequest exchange_request(Exchange *exchange) {
  return (SearchRequest){.query = exchange_parameter(exchange, "q"),
                         .filters = all_values(exchange, "filter", &exchange->filters),
                         .narrowings = all_values(exchange, "narrow", &exchange->narrowings)};
}

int exchange_socket(const Exchange *exchange) {
  return MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
      ->connect_fd;
}

bool exchange_has_body(const Exchange *exchange) {
  Text length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
  return (length.size && !text_equal(length, TEXT("0"))) ||
         exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING).size;
}

bool exchange_number(Exchange *exchange, const char *name, size_t most, size_t *number) {
  Text text = exchange_parameter(exchange, name);
  return !text.size || (text_to_number(text, number) && *number <= most) ||
         REFUSE(exchange, MHD_HTTP_BAD_REQUEST, "%s takes a number from 0 to %zu", name, most);
}

bool exchange_choice(Exchange *exchange, const char *name, const char *const *choices, size_t count,
                     int *choice) {
  Text text = exchange_parameter(exchange, name);
  if (!text.size || choose_name(name, text, choices, count, choice, &exchange->error))
    return true;
  exchange->status = MHD_HTTP_BAD_REQUEST;
  return false;
}

bool exchange_flag(Exchange *exchange, const char *name, bool *flag) {
  static const char *const values[] = {"0", "1", "false", "true"};
  int choice = *flag;
  bool valid = exchange_choice(exchange, name, values, COUNT(values), &choice);
  *flag = choice % 2;
  return valid;
}

bool exchange_searcher_failed(Exchange *exchange) {
  exchange->status =
      searcher_refused(exchange->searcher) ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_INTERNAL_SERVER_ERROR;
  return false;
}

void exchange_forget_search(Exchange *exchange) {
  search_reply_free(&exchange->reply);
  free(exchange->filters.items);
  free(exchange->narrowings.items);
  exchange->filters = exchange->narrowings = (Texts){0};
}

bool exchange_search(Exchange *exchange, const SearchRequest *request) {
  search_reply_free(&exchange->reply);
  return search(exchange->searcher, request, &exchange->reply, &exchange->error) ||
         exchange_searcher_failed(exchange);
}

bool exchange_suggest(Exchange *exchange, SuggestKind kind, size_t most, bool in_full,
                      CountedValues *suggestions) {
  return matches_suggest(exchange->reply.matches, kind, most, in_full, suggestions,
                         &exchange->error) ||
         exchange_searcher_failed(exchange);
}

const Record *exchange_read(Exchange *exchange, uint32_t doc) {
  const Record *record = searcher_read(exchange->searcher, doc, &exchange->error);
  if (!record)
    exchange->status = MHD_HTTP_INTERNAL_SERVER_ERROR;
  return record;
}

uint32_t exchange_find(Exchange *exchange, Text identifier) {
  uint32_t doc = searcher_find(exchange->searcher, identifier);
  if (doc == NO_ID) {
    exchange->status = MHD_HTTP_NOT_FOUND;
    error_set(&exchange->error, "there is no such record");
  }
  return doc;
}

bool exchange_find_people(Exchange *exchange, const PersonQuery *query, People *people) {
  if (!people_find(exchange->searcher, query, people, &exchange->error))
    return exchange_searcher_failed(exchange);
  return people->list.count || REFUSE(exchange, MHD_HTTP_NOT_FOUND, "there is no such person");
}

bool exchange_list(Exchange *exchange, const Listing *listing, const Hits *hits) {
  static const char *const content_types[FORMAT_COUNT] = {[FORMAT_JSON] = JSON_TYPE,
                                                          [FORMAT_JSONL] = JSON_TYPE,
                                                          [FORMAT_CSL_JSON] = JSON_TYPE,
                                                          [FORMAT_CSV] = "text/csv; charset=utf-8",
                                                          [FORMAT_HTML] = HTML_TYPE};
  const char *type = content_types[listing->format];
  exchange->content_type = type ? type : TEXT_TYPE;
  exchange->has_inline_style = listing->format == FORMAT_HTML;
  return listing_write_hits(listing, exchange->searcher, hits, &exchange->body, &exchange->error);
}

bool exchange_show(Exchange *exchange, const Listing *listing, Text identifier) {
  Hit hit = {exchange_find(exchange, identifier)};
  return hit.doc != NO_ID && exchange_list(exchange, listing, &(Hits){&hit, 1});
}
