#include "search/http/routes.h"

#include "indexer/base/json.h"
#include "indexer/base/threshold.h"
#include "search/http/access.h"
#include "search/http/api.h"
#include "search/http/api_verify.h"
#include "search/http/dblp_api.h"
#include "search/http/dblp_person.h"
#include "search/http/files.h"

enum { SEARCH_MICROSECONDS = 1000000, SEARCHES_IN_AN_UPLOAD = 20 };

typedef struct {
  const char *path; // One that ends in a slash is the start of many.
  bool (*answer)(Exchange *);
  bool takes_body;
} Route;

static const Route index_routes[] = {
    {"/api/search", api_search},
    {"/api/suggest", api_suggest},
    {"/api/export", api_export},
    {"/api/record", api_record},
    {"/api/versions", api_versions},
    {"/api/person", api_person},
    {"/api/verify", api_verify, .takes_body = true},
    {"/api/info", api_info},
    {"/search/publ/api", dblp_search_publications},
    {"/search/author/api", dblp_search_authors},
    {"/search/venue/api", dblp_search_venues},
    {"/rec/", dblp_record},
    {"/pid/", dblp_person},
};

void service_init(Service *service, LiveIndex *live) {
  service->live = live;
  service->search_seconds = (double)threshold(SEARCH_MICROSECONDS) / 1e6;
  slow_lane_init(&service->slow_lane, live);
}

static const Route *route_for(Text path) {
  for (const Route *route = index_routes; route < index_routes + COUNT(index_routes); route++) {
    Text own = text_of(route->path);
    if ((text_last(own) == '/' ? text_starts : text_equal)(path, own))
      return route;
  }
  return NULL;
}

bool route_takes_body(Text path) {
  const Route *route = route_for(path);
  return route && route->takes_body;
}

static bool refuse_without_index(Exchange *exchange) {
  return REFUSE(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                "the index is being replaced; try again shortly");
}

static bool try_route(Service *service, const Route *route, Exchange *exchange,
                      Patience *patience) {
  exchange->body.count = 0;
  exchange->status = MHD_HTTP_INTERNAL_SERVER_ERROR;
  Loan loan = live_index_borrow(service->live);
  bool answered = false;
  if (loan.searcher && patience_has_client(patience)) {
    double seconds = service->search_seconds * (route->takes_body ? SEARCHES_IN_AN_UPLOAD : 1);
    searcher_set_limit(loan.searcher, patience_limit(patience, seconds));
    exchange->searcher = loan.searcher;
    answered = route->answer(exchange);
    exchange_forget_search(exchange);
  }
  if (!live_index_return(service->live, loan))
    return refuse_without_index(exchange);
  return patience->is_hung_up
             ? REFUSE(exchange, CLIENT_CLOSED_REQUEST, "the client closed the connection")
             : answered;
}

static bool answer_from_index(Service *service, const Route *route, Exchange *exchange) {
  Patience patience = patience_begin(&service->slow_lane, exchange_socket(exchange));
  bool answered = try_route(service, route, exchange, &patience);
  if (patience.must_wait) {
    patience_wait(&patience);
    answered = try_route(service, route, exchange, &patience);
  }
  patience_end(&patience);
  return answered;
}

static void write_member(Exchange *exchange, const char *name, const char *text) {
  Json json = {.out = &exchange->body};
  exchange->body.count = 0;
  exchange->content_type = JSON_TYPE;
  json_open(&json, NULL, '{');
  json_text(&json, name, text_of(text));
  json_close(&json, '}');
}

static bool answer_without_searching(Service *service, Exchange *exchange) {
  if (text_equal(exchange->path, TEXT("/healthz"))) {
    write_member(exchange, "status", "ok");
    return live_index_status(service->live).is_serving || refuse_without_index(exchange);
  }
  if (!text_equal(exchange->path, TEXT("/metrics")))
    return files_answer(exchange);
  exchange->content_type = "text/plain; version=0.0.4; charset=utf-8";
  metrics_write(&service->metrics, live_index_status(service->live),
                exchange->options->filters.count, &exchange->body);
  return true;
}

static bool admit(Exchange *exchange, Text method, const Upload *upload) {
  if (!access_allows_host(exchange->options, exchange_header(exchange, MHD_HTTP_HEADER_HOST)))
    return REFUSE(exchange, MHD_HTTP_FORBIDDEN,
                  "this server does not go by that host name; start it with --public-url");
  bool is_preflight = text_equal(method, TEXT("OPTIONS"));
  if (exchange->takes_body && !is_preflight) {
    if (!text_equal(method, TEXT("POST")))
      return REFUSE(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "POST the bibliography as the body");
    exchange->upload = upload ? buffer_text(&upload->bytes) : NO_TEXT;
    return !exchange_has_body(exchange) || upload_is_whole(upload, exchange);
  }
  if (!text_equal(method, TEXT("GET")) && !text_equal(method, TEXT("HEAD")) && !is_preflight)
    return REFUSE(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "this server only reads; use GET");
  return !exchange_has_body(exchange) ||
         REFUSE(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "this request must have no body");
}

void routes_answer(Service *service, Exchange *exchange, Text method, const Upload *upload) {
  const Route *route = route_for(exchange->path);
  exchange->content_type = JSON_TYPE;
  exchange->takes_body = route && route->takes_body;
  bool is_preflight = text_equal(method, TEXT("OPTIONS"));
  if (admit(exchange, method, upload) &&
      (is_preflight || (route ? answer_from_index(service, route, exchange)
                              : answer_without_searching(service, exchange)))) {
    exchange->status = is_preflight             ? MHD_HTTP_NO_CONTENT
                       : exchange->is_unchanged ? MHD_HTTP_NOT_MODIFIED
                                                : MHD_HTTP_OK;
    return;
  }
  exchange->is_jsonp = false;
  exchange->disposition = NULL;
  // The message of an internal error names files, and is for the log.
  write_member(exchange, "error",
               exchange->status == MHD_HTTP_INTERNAL_SERVER_ERROR ? "the index cannot be read"
                                                                  : exchange->error.message);
}
