// One request and its reply, as the routes see them.
#pragma once

#include "search/pubdex.h"

#include <microhttpd.h>

#define JSON_TYPE "application/json; charset=utf-8"

#define TEXT_TYPE "text/plain; charset=utf-8"

enum { MAX_HITS = 1000, MAX_OFFSET = 1000000 };

typedef struct {
  const char *listen; // ADDRESS:PORT
  Texts allowed_origins;
  Text public_url; // without a final slash; may be empty
  Texts filters;
  bool is_loopback;
} ServerOptions;

typedef struct {
  struct MHD_Connection *connection;
  const ServerOptions *options;
  Text path;
  Searcher *searcher; // for the routes that ask for one
  SearchReply reply;  // of exchange_search
  unsigned status;
  const char *content_type;
  bool is_jsonp;
  Buffer body;
  Error error; // for a route that returns false, with `status`
} Exchange;

#define REFUSE(exchange, code, ...)                                                                \
  ((exchange)->status = (code), FAIL(&(exchange)->error, __VA_ARGS__))

// Empty if the request lacks it.
Text exchange_header(const Exchange *exchange, const char *name);
Text exchange_parameter(const Exchange *exchange, const char *name);
bool exchange_has_body(const Exchange *exchange);
// These leave the result as it is if the parameter is absent, and refuse a wrong value.
bool exchange_number(Exchange *exchange, const char *name, size_t most, size_t *number);
bool exchange_flag(Exchange *exchange, const char *name, bool *flag);
bool exchange_choice(Exchange *exchange, const char *name, const char *const *choices, size_t count,
                     int *choice);

// Sets the exchange's reply. The request's texts must outlive the route.
bool exchange_search(Exchange *exchange, const SearchRequest *request);
// Completes that search. The caller frees the suggestions.
bool exchange_suggest(Exchange *exchange, SuggestKind kind, size_t most, bool in_full,
                      CountedValues *suggestions);
const Record *exchange_read(Exchange *exchange, uint32_t doc);
// The record with this key, DOI or URL.
const Record *exchange_find(Exchange *exchange, Text identifier);
