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

static bool search_failed(Exchange *exchange) {
  exchange->status =
      searcher_refused(exchange->searcher) ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_INTERNAL_SERVER_ERROR;
  return false;
}

bool exchange_search(Exchange *exchange, const SearchRequest *request) {
  search_reply_free(&exchange->reply);
  return search(exchange->searcher, request, &exchange->reply, &exchange->error) ||
         search_failed(exchange);
}

bool exchange_suggest(Exchange *exchange, SuggestKind kind, size_t most, bool in_full,
                      CountedValues *suggestions) {
  return matches_suggest(exchange->reply.matches, kind, most, in_full, suggestions,
                         &exchange->error) ||
         search_failed(exchange);
}

const Record *exchange_read(Exchange *exchange, uint32_t doc) {
  const Record *record = searcher_read(exchange->searcher, doc, &exchange->error);
  if (!record)
    exchange->status = MHD_HTTP_INTERNAL_SERVER_ERROR;
  return record;
}

const Record *exchange_find(Exchange *exchange, Text identifier) {
  uint32_t doc = searcher_find(exchange->searcher, identifier);
  if (doc != NO_ID)
    return exchange_read(exchange, doc);
  exchange->status = MHD_HTTP_NOT_FOUND;
  error_set(&exchange->error, "there is no such record");
  return NULL;
}
