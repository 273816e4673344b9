#include "cli/commands.h"
#include "indexer/base/parallel.h"

enum { BATCH = 512, MAX_WORKERS = 8 };

typedef struct {
  const Session *session;
  SearchReply reply;
  Lister listers[MAX_WORKERS];
  Buffer outs[MAX_WORKERS];
} Export;

static bool export_batch(Task *task) {
  Export *export = task->shared;
  if (!output_is_read())
    return true;
  // These are copied, since threads that write next to each other in memory slow each other down.
  Lister lister = export->listers[task->worker];
  Buffer out = export->outs[task->worker];
  const Hits *hits = &export->reply.hits;
  size_t first = task->number * BATCH;
  bool good =
      lister_add_hits(&lister, hits, first, MIN(first + BATCH, hits->count), &out, task->error) &&
      (!task_await_turn(task) || session_emit(export->session, &out, task->error));
  export->listers[task->worker] = lister;
  export->outs[task->worker] = out;
  return good;
}

static bool export_hits(Session *session, const Listing *listing, Export *export) {
  size_t count = export->reply.hits.count, batches = (count + BATCH - 1) / BATCH;
  unsigned workers = MIN(parallel_processors(), MAX_WORKERS);
  for (unsigned i = 0; i < workers; i++)
    export->listers[i] = lister_new(listing, searcher_new(session->index));
  Lister whole = lister_new(listing, session->searcher);
  lister_begin(&whole, &session->out);
  bool good = session_emit(session, &session->out, &session->error) &&
              parallel_run(batches, workers, export_batch, export, &session->error);
  for (unsigned i = 0; i < workers; i++) {
    whole.needs_tex_defaults |= export->listers[i].needs_tex_defaults;
    searcher_free(export->listers[i].searcher);
    lister_free(&export->listers[i]);
    buffer_free(&export->outs[i]);
  }
  whole.position = count;
  lister_end(&whole, &session->out);
  lister_free(&whole);
  return good;
}

// Without scores, there is no order of relevance.
static Sort order_named(const char *name, Format format) {
  if (!name)
    return format == FORMAT_HTML ? SORT_NEWEST : SORT_STABLE;
  return (Sort)(SORT_NEWEST + option_choice("sort", name, sort_names + SORT_NEWEST,
                                            COUNT(sort_names) - SORT_NEWEST));
}

int command_export(int argc, char **argv) {
  const char *format = "text", *sort = NULL, *title = NULL;
  SearchRequest request = {.limit = SIZE_MAX};
  const Option known[] = {
      {"format", "FORMAT", FORMAT_HELP, .value = &format},
      {"sort", "ORDER", "newest (default for html), oldest or citations", .value = &sort},
      {"title", "TEXT", "the heading of the html page (default: Publications)", .value = &title},
      {"exact", NULL, "take words as typed, without other forms or acronyms",
       .flag = &request.literal},
      {0}};
  const Command command = {
      "export",
      "[OPTION]... [QUERY...]",
      "Prints all records, or all that match a query, which is never corrected. Without\n"
      "--sort, their order is arbitrary, but the same in every index of the same records.\n\n"
      "Examples: pubdex export --format bibtex pid:78/459-1 > mine.bib\n"
      "          pubdex export --format html source:lab > publications.html",
      known,
      .takes_arguments = true,
      .takes_query = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  Listing listing = listing_named(format);
  listing.html.title = text_of(title);
  if (title && listing.format != FORMAT_HTML)
    usage_error("--title is for --format html");
  request.sort = order_named(sort, listing.format);
  Session session;
  Export export = {&session};
  listing_prepare_search(&listing, &request, &export.reply);
  Buffer query = {0};
  bool good = session_open(&session, arguments);
  if (good) {
    join_query(&session, &arguments->operands, &query);
    request.query = buffer_text(&query);
    note_unknown_citations(&session, request.sort);
    good = search(session.searcher, &request, &export.reply, &session.error) &&
           export_hits(&session, &listing, &export);
  }
  if (good)
    note_hints(&export.reply);
  bool found = export.reply.total;
  search_reply_free(&export.reply);
  if (good && !found)
    note("nothing found");
  buffer_free(&query);
  return session_close(&session, good, found ? EXIT_SUCCESS : EXIT_NOTHING_FOUND);
}
