// pubdex serve. It is a program of its own so that searches need not load its libraries.
#include "cli/console.h"
#include "cli/options.h"
#include "search/http/access.h"
#include "search/http/server.h"

#include <signal.h>

static void log_error(const Error *error) {
  report_error(error);
}

static void run_until_signalled(Server *server, LiveIndex *live, const sigset_t *signals) {
  while (sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = 100000000}) < 0) {
    Error error;
    Refresh refresh = live_index_refresh(live, &error);
    if (refresh == REFRESH_RELOADED)
      note("took up the new index");
    else if (refresh == REFRESH_FAILED)
      note("%s", error.message);
    server_tend(server);
  }
}

static Text allowed_origin(const char *argument, Arena *arena) {
  Text given = text_of(argument), origin = origin_of(given);
  text_drop(&given, TEXT("/"));
  if (!text_equal(given, TEXT("*")) && (!origin.size || !text_equal(given, origin)))
    usage_error("--allow-origin takes * or an origin such as https://example.org, not \"%s\"",
                argument);
  return arena_copy(arena, given);
}

static bool serve(const char *index_path, ServerOptions *options, Error *error) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  signal(SIGPIPE, SIG_IGN);
  LiveIndex *live = live_index_open(index_path, &options->filters, error);
  Server *server = live ? server_start(options, live, log_error, error) : NULL;
  if (server) {
    note("serving %s at %s", index_path, server_url(server));
    run_until_signalled(server, live, &signals);
    server_stop(server);
  }
  live_index_close(live);
  return server;
}

int main(int argc, char **argv) {
  static ServerOptions options = {.listen = "127.0.0.1:8080"};
  static Strings origins, filters;
  static Arena arena;
  const char *public_url = NULL;
  const Option known[] = {
      {"listen", "ADDRESS:PORT", "where to listen (default: 127.0.0.1:8080)",
       .value = &options.listen},
      {"allow-origin", "ORIGIN", "let this site's pages use the API and the widget; * for all",
       .values = &origins},
      {"public-url", "URL", "the address by which visitors reach the server", .value = &public_url},
      {"filter", "QUERY", "serve only the records that match", .values = &filters},
      {0},
  };
  const Command command = {
      "serve", "[OPTION]...",
      "Serves a search page, the <pubdex-search> widget, a JSON API and dblp's API.\n"
      "It takes up a new index by itself. SIGTERM stops it once its requests are answered.",
      known};
  const Arguments *arguments = options_parse(&command, argc, argv);
  EACH (origin, origins)
    PUSH(options.allowed_origins, allowed_origin(*origin, &arena));
  options.public_url = text_of(public_url);
  text_drop(&options.public_url, TEXT("/"));
  if (public_url && !origin_of(options.public_url).size)
    usage_error("--public-url takes a URL such as https://example.org/search, not \"%s\"",
                public_url);
  Error error;
  EACH (filter, filters) {
    PUSH(options.filters, text_of(*filter));
    if (!query_check_filter(text_of(*filter), &error))
      usage_error("%s", error.message);
  }
  allow_many_files();
  return serve(arguments->index_path, &options, &error) ? EXIT_SUCCESS : report_error(&error);
}
