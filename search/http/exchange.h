// One request and its reply, as the routes see them.
#pragma once

#include "search/people/people.h"
#include "search/render/listing.h"

#include <microhttpd.h>

#define JSON_TYPE "application/json; charset=utf-8"
#define HTML_TYPE "text/html; charset=utf-8"
#define XML_TYPE "application/xml; charset=utf-8"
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
  bool takes_body;
  Text upload;               // the request's body
  Searcher *searcher;        // for the routes that ask for one
  SearchReply reply;         // of exchange_search
  Texts filters, narrowings; // of exchange_request
  unsigned status;
  const char *content_type;
  const char *disposition; // of a file to download
  bool is_jsonp, has_inline_style;
  bool is_public;    // Any site may read it.
  char tag[20];      // an ETag, or empty
  bool is_unchanged; // The client has the body with that tag.
  Buffer body;
  Error error; // for a route that returns false, with `status`
} Exchange;

#define REFUSE(exchange, code, ...)                                                                \
  ((exchange)->status = (code), FAIL(&(exchange)->error, __VA_ARGS__))

// Empty if the request lacks it.
Text exchange_header(const Exchange *exchange, const char *name);
Text exchange_parameter(const Exchange *exchange, const char *name);
int exchange_socket(const Exchange *exchange);
bool exchange_has_body(const Exchange *exchange);
// These leave the result as it is if the parameter is absent, and refuse a wrong value.
bool exchange_number(Exchange *exchange, const char *name, size_t most, size_t *number);
bool exchange_flag(Exchange *exchange, const char *name, bool *flag);
bool exchange_choice(Exchange *exchange, const char *name, const char *const *choices, size_t count,
                     int *choice);

// From the parameters q, filter and narrow. It borrows from the exchange.
SearchRequest exchange_request(Exchange *exchange);
// Sets the status for the searcher's last failure, and is false.
bool exchange_searcher_failed(Exchange *exchange);
// Frees the reply and the request, before the searcher goes back.
void exchange_forget_search(Exchange *exchange);
// Sets the exchange's reply. The request's texts must outlive the route.
bool exchange_search(Exchange *exchange, const SearchRequest *request);
// Completes that search. The caller frees the suggestions.
bool exchange_suggest(Exchange *exchange, SuggestKind kind, size_t most, bool in_full,
                      CountedValues *suggestions);
const Record *exchange_read(Exchange *exchange, uint32_t doc);
// The doc with this key, DOI or URL. If there is none, refuses and gives NO_ID.
uint32_t exchange_find(Exchange *exchange, Text identifier);
// Refuses if there is nobody. The caller frees the people.
bool exchange_find_people(Exchange *exchange, const PersonQuery *query, People *people);
// These make the body a list: of the hits, or of that one record.
bool exchange_list(Exchange *exchange, const Listing *listing, const Hits *hits);
bool exchange_show(Exchange *exchange, const Listing *listing, Text identifier);
