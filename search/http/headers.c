#include "search/http/headers.h"

#include "search/http/access.h"

#define POLICY_END "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
#define PAGE_POLICY                                                                                \
  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src "          \
  "'self'; " POLICY_END
#define EXPORTED_PAGE_POLICY "default-src 'none'; style-src 'unsafe-inline'; " POLICY_END

static void add_origins(const Exchange *exchange, struct MHD_Response *response) {
  Text origin = exchange->is_public
                    ? TEXT("*")
                    : access_allowed_origin(exchange->options, exchange_header(exchange, "Origin"));
  if (origin.size)
    MHD_add_response_header(response, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, origin.data);
  if (origin.size && exchange->status == MHD_HTTP_NO_CONTENT)
    MHD_add_response_header(response, "Access-Control-Allow-Headers", "Content-Type");
  if (exchange->is_public)
    return;
  if (exchange->options->allowed_origins.count)
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, "Origin");
  else if (!exchange->is_jsonp)
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
}

void headers_add(const Exchange *exchange, struct MHD_Response *response) {
  MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, exchange->content_type);
  MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
  MHD_add_response_header(response, "Content-Security-Policy",
                          exchange->has_inline_style ? EXPORTED_PAGE_POLICY : PAGE_POLICY);
  MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                          exchange->takes_body ? "no-store" : "no-cache");
  add_origins(exchange, response);
  if (*exchange->tag)
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, exchange->tag);
  if (exchange->disposition)
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_DISPOSITION, exchange->disposition);
  if (exchange->status == MHD_HTTP_METHOD_NOT_ALLOWED || exchange->status == MHD_HTTP_NO_CONTENT)
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW,
                            exchange->takes_body ? "POST, OPTIONS" : "GET, HEAD, OPTIONS");
  if (exchange->status == MHD_HTTP_SERVICE_UNAVAILABLE)
    MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "1");
}
