#include "search/http/routes.h"

#include "indexer/base/embedded.h"
#include "indexer/base/json.h"
#include "search/http/access.h"
#include "search/http/api.h"
#include "search/http/dblp_api.h"

static const double MAX_SEARCH_SECONDS = 1;

extern const EmbeddedFile web_files[];

static const struct {
  const char *path; // One that ends in a slash is the start of many.
  bool (*answer)(Exchange *);
} searching_routes[] = {
    {"/api/search", api_search},
    {"/api/export", api_export},
    {"/api/info", api_info},
    {"/api/record", api_record},
    {"/api/suggest", api_suggest},
    {"/search/publ/api", dblp_search_publications},
    {"/search/author/api", dblp_search_authors},
    {"/search/venue/api", dblp_search_venues},
    {"/rec/", dblp_record},
};

static bool answer_with_file(Exchange *exchange) {
  static const char *const endings[] = {"html", "js", "css", "svg", "json"};
  static const char *const types[] = {"text/html; charset=utf-8", "text/javascript; charset=utf-8",
                                      "text/css; charset=utf-8", "image/svg+xml", JSON_TYPE};
  Text name =
      text_equal(exchange->path, TEXT("/")) ? TEXT("index.html") : text_from(exchange->path, 1);
  int type = text_choice(text_after_last(name, '.'), endings, COUNT(endings));
  for (const EmbeddedFile *file = web_files; file->name && type >= 0; file++)
    if (text_equal(name, text_of(file->name))) {
      exchange->content_type = types[type];
      buffer_add(&exchange->body, file->content);
      return true;
    }
  return REFUSE(exchange, MHD_HTTP_NOT_FOUND, "there is no such page");
}

static void write_member(Exchange *exchange, const char *name, const char *text) {
  Json json = {.out = &exchange->body};
  exchange->body.count = 0;
  exchange->content_type = JSON_TYPE;
  json_open(&json, NULL, '{');
  json_text(&json, name, text_of(text));
  json_close(&json, '}');
}

static bool dispatch(Exchange *exchange, LiveIndex *live, const Metrics *metrics) {
  for (size_t i = 0; i < COUNT(searching_routes); i++) {
    Text path = text_of(searching_routes[i].path);
    if (!(text_last(path) == '/' ? text_starts : text_equal)(exchange->path, path))
      continue;
    Loan loan = live_index_borrow(live);
    exchange->searcher = loan.searcher;
    searcher_set_limit(loan.searcher, (TimeLimit){MAX_SEARCH_SECONDS});
    bool answered = searching_routes[i].answer(exchange);
    exchange_forget_search(exchange);
    live_index_return(live, loan);
    return answered;
  }
  if (text_equal(exchange->path, TEXT("/healthz"))) {
    write_member(exchange, "status", "ok");
  } else if (text_equal(exchange->path, TEXT("/metrics"))) {
    exchange->content_type = "text/plain; version=0.0.4; charset=utf-8";
    metrics_write(metrics, live_index_status(live), exchange->options->filters.count,
                  &exchange->body);
  } else {
    return answer_with_file(exchange);
  }
  return true;
}

static bool admit(Exchange *exchange, Text method) {
  if (!access_allows_host(exchange->options, exchange_header(exchange, MHD_HTTP_HEADER_HOST)))
    return REFUSE(exchange, MHD_HTTP_FORBIDDEN,
                  "this server does not go by that host name; start it with --public-url");
  if (!text_equal(method, TEXT("GET")) && !text_equal(method, TEXT("HEAD")) &&
      !text_equal(method, TEXT("OPTIONS")))
    return REFUSE(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "this server only reads; use GET");
  return !exchange_has_body(exchange) ||
         REFUSE(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "a request must have no body");
}

void routes_answer(Exchange *exchange, Text method, LiveIndex *live, const Metrics *metrics) {
  exchange->status = MHD_HTTP_INTERNAL_SERVER_ERROR;
  exchange->content_type = JSON_TYPE;
  bool is_preflight = text_equal(method, TEXT("OPTIONS"));
  if (admit(exchange, method) && (is_preflight || dispatch(exchange, live, metrics))) {
    exchange->status = is_preflight ? MHD_HTTP_NO_CONTENT : MHD_HTTP_OK;
    return;
  }
  exchange->is_jsonp = false;
  // The message of an internal error names files, and is for the log.
  write_member(exchange, "error",
               exchange->status == MHD_HTTP_INTERNAL_SERVER_ERROR ? "the index cannot be read"
                                                                  : exchange->error.message);
}
