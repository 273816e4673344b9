#include "cli/commands.h"
#include "indexer/base/json.h"

// A line that is refused gets a reply too, so that replies stay in step with lines.
static void write_refusal(Session *session, Text query) {
  Json json = {.out = &session->out};
  json_open(&json, NULL, '{');
  json_text(&json, "query", text_clip(query, MAX_QUERY_BYTES));
  json_text(&json, "match", text_of(match_names[MATCH_NONE]));
  json_number(&json, "total", 0);
  json_decimal(&json, "took_ms", 0);
  json_open(&json, "hits", '[');
  json_close(&json, ']');
  json_text(&json, "error", text_of(session->error.message));
  json_close(&json, '}');
  buffer_add_byte(&session->out, '\n');
}

static bool answer_line(Session *session, const Listing *listing, const SearchRequest *request) {
  SearchReply reply;
  bool good = search(session->searcher, request, &reply, &session->error);
  if (good)
    good = listing_write_reply(listing, session->searcher, request, &reply, &session->out,
                               &session->error);
  else if ((good = searcher_refused(session->searcher)))
    write_refusal(session, request->query);
  search_reply_free(&reply);
  return good;
}

// It goes on after a line that is not UTF-8, since an editor may keep it open. Lines that
// arrive together are answered a few to a write, which takes as long as a short search.
static bool search_each_line(Session *session, const Listing *listing, SearchRequest request,
                             int *status) {
  enum { HELD_BYTES = 1 << 15 };
  Buffer line = {0};
  bool good = true;
  for (size_t number = 1; good && output_is_read() && read_line(&line); number++) {
    request.query = buffer_text(&line);
    size_t held = session->out.count;
    if (line_is_readable(&line, number, &session->error)) {
      good = answer_line(session, listing, &request);
    } else {
      write_refusal(session, request.query);
      *status = *status == EXIT_ERROR ? EXIT_ERROR : report_error(&session->error);
    }
    if (!good)
      session->out.count = held;
    if (!good || session->out.count >= HELD_BYTES || !line_is_waiting())
      good &= session_emit(session, &session->out, &session->error);
  }
  buffer_free(&line);
  return good;
}

// Says on standard error what the format does not.
static void note_outcome(Format format, const SearchRequest *request, const SearchReply *reply) {
  bool silent = !format_tells_match(format);
  if (reply->match == MATCH_NONE && format != FORMAT_JSON)
    note("nothing found%s",
         silent && !request->relax ? "; --nearest allows other spellings and partial matches" : "");
  else if (silent && reply->match == MATCH_CORRECTED)
    note("corrected to: %.*s", TEXT_ARGS(reply->corrected));
  else if (silent && reply->match == MATCH_PARTIAL && reply->cited == NO_ID && !reply->full_matches)
    note("no record has every word; these are partial matches");
  if (silent)
    note_hints(reply);
}

static bool search_once(Session *session, const Listing *listing, SearchRequest request,
                        const Strings *words, int *status) {
  Buffer query = {0};
  join_query(session, words, &query);
  request.query = buffer_text(&query);
  SearchReply reply;
  bool good = search(session->searcher, &request, &reply, &session->error) &&
              listing_write_reply(listing, session->searcher, &request, &reply, &session->out,
                                  &session->error);
  if (good)
    note_outcome(listing->format, &request, &reply);
  bool found = reply.match == MATCH_EXACT || reply.match == MATCH_CORRECTED ||
               reply.cited != NO_ID || reply.full_matches;
  *status = found ? EXIT_SUCCESS : EXIT_NOTHING_FOUND;
  search_reply_free(&reply);
  buffer_free(&query);
  return good;
}

int command_search(int argc, char **argv) {
  const char *format = NULL, *limit = "10", *offset = "0", *sort = "relevance", *facets = "";
  static Strings filters;
  bool exact = false, nearest = false, batch = false;
  SearchRequest request = {0};
  const Option known[] = {
      {"format", "FORMAT", FORMAT_HELP, .value = &format},
      {"limit", "N", "show N hits (default: 10)", .value = &limit},
      {"offset", "N", "skip the first N hits", .value = &offset},
      {"sort", "ORDER", "relevance (default), newest, oldest or citations", .value = &sort},
      {"filter", "QUERY", "keep only its matches; it is never relaxed and does not rank",
       .values = &filters},
      {"facets", "LIST", "count the matches by author, venue, year or type", .value = &facets},
      {"prefix", NULL, "take the last word as the start of one", .flag = &request.last_is_prefix},
      {"exact", NULL, "no other word forms, corrections or partial matches", .flag = &exact},
      {"nearest", NULL, "correct and match in part in formats besides text and json",
       .flag = &nearest},
      {"batch", NULL, "answer each line of standard input with a line of JSON", .flag = &batch},
      {0},
  };
  const Command command = {
      "search",
      "[OPTION]... QUERY... | --batch",
      "Finds the records that have every word, in their title, names, venue, year,\n"
      "abstract or keywords. A whole title or a pasted reference works too.\n\n"
      "  \"machine learning\"   a phrase          sched*           a word's start\n"
      "  graph|network        either word       -survey          without the word\n"
      "  author:\"Sen Liu\"     one name          title:  venue:   one field\n"
      "  year:2019..2023      type:article      pid:78/459-1     source:local\n"
      "  doi:  arxiv:  orcid:                   year:>2015\n\n"
      "Exit status: 0 found, 1 nothing or only partial matches, 2 error.",
      known,
      .takes_arguments = true,
      .takes_query = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  Listing listing = listing_named(format ? format : batch ? "json" : "text");
  request.limit = option_number("limit", limit, 0, UINT32_MAX);
  request.offset = option_number("offset", offset, 0, UINT32_MAX);
  request.sort = (Sort)option_choice("sort", sort, sort_names, COUNT(sort_names));
  request.relax = nearest || (!exact && format_tells_match(listing.format));
  request.literal = exact;
  Session session;
  if (!facets_parse(text_of(facets), &request.facets, &session.error))
    usage_error("--%s", session.error.message);
  request.needs_query = !filters.count && !request.facets;
  if (exact && nearest)
    usage_error("--exact and --nearest exclude each other");
  if (batch && (arguments->operands.count || listing.format != FORMAT_JSON))
    usage_error("--batch reads its queries from standard input and writes JSON");
  if (!batch && !arguments->operands.count && !filters.count && !request.facets)
    usage_error("what should be found? For example: pubdex search gradient scheduling");

  int status = EXIT_SUCCESS;
  Arena arena = {0};
  bool good = session_open(&session, arguments);
  if (good) {
    note_unknown_citations(&session, request.sort);
    EACH (argument, filters) {
      Buffer filter = {0};
      join_query(&session, &(Strings){argument, 1}, &filter);
      PUSH(request.filters, arena_copy(&arena, buffer_text(&filter)));
      buffer_free(&filter);
    }
    good = batch ? search_each_line(&session, &listing, request, &status)
                 : search_once(&session, &listing, request, &arguments->operands, &status);
  }
  free(request.filters.items);
  arena_free(&arena);
  return session_close(&session, good, status);
}
