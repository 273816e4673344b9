#include "search/http/access.h"

#include "indexer/text/identifier.h"

#include <arpa/inet.h>

static Text authority_of(Text url) {
  Text rest = text_from(url, text_find(url, TEXT("://")) + 3);
  return text_split(&rest, '/');
}

Text origin_of(Text url) {
  return is_web_url(url) && authority_of(url).size
             ? text_between(url.data, text_end(authority_of(url)))
             : NO_TEXT;
}

static Text host_name(Text authority) {
  return text_skip(&authority, TEXT("[")) ? text_split(&authority, ']')
                                          : text_split(&authority, ':');
}

// Nobody can rebind an address, but a server on loopback has only its own.
static bool is_own_address(const ServerOptions *options, Text name) {
  char string[INET6_ADDRSTRLEN] = "";
  unsigned char address[sizeof(struct in6_addr)];
  if (name.size < sizeof string)
    memcpy(string, name.data, name.size);
  if (inet_pton(AF_INET, string, address) == 1)
    return !options->is_loopback || address[0] == IN_LOOPBACKNET;
  return inet_pton(AF_INET6, string, address) == 1 &&
         (!options->is_loopback || !memcmp(address, &in6addr_loopback, sizeof address));
}

bool access_allows_host(const ServerOptions *options, Text host) {
  Text name = host_name(host);
  if (!host.size || text_equal_caseless(name, TEXT("localhost")) || is_own_address(options, name))
    return true;
  bool allowed = text_equal_caseless(name, host_name(text_of(options->listen))) ||
                 text_equal_caseless(name, host_name(authority_of(options->public_url)));
  EACH (origin, options->allowed_origins)
    allowed |= text_equal(*origin, TEXT("*")) ||
               text_equal_caseless(name, host_name(authority_of(*origin)));
  return allowed && name.size;
}

Text access_allowed_origin(const ServerOptions *options, Text origin) {
  EACH (allowed, options->allowed_origins)
    if (text_equal(*allowed, TEXT("*")) || text_equal_caseless(*allowed, origin))
      return *allowed;
  return NO_TEXT;
}

// A script tag sends no Origin, and a page can hide its Referer. So a browser must show one.
bool access_allows_jsonp(const Exchange *exchange) {
  const ServerOptions *options = exchange->options;
  Text origin = exchange_header(exchange, "Origin"), referer = exchange_header(exchange, "Referer");
  Text from = origin.size ? origin : origin_of(referer);
  bool is_browser = exchange_header(exchange, "Sec-Fetch-Site").size ||
                    text_starts(exchange_header(exchange, "User-Agent"), TEXT("Mozilla"));
  if (!origin.size && !referer.size && !is_browser)
    return options->allowed_origins.count || options->public_url.size;
  return access_allowed_origin(options, from).size ||
         (from.size && text_equal_caseless(from, origin_of(options->public_url)));
}
