#include "cli/commands.h"
#include "indexer/base/parallel.h"

enum { BATCH = 512, MAX_WORKERS = 8 };

typedef struct {
  Listing listing;
  SearchReply reply;
  Searcher *searchers[MAX_WORKERS];
  Buffer outs[MAX_WORKERS];
  _Atomic bool unread; // Nobody reads the output any more.
} Export;

static bool export_batch(Task *task) {
  Export *export = task->shared;
  Buffer out = export->outs[task->worker];
  const Hit *hits = export->reply.hits.items;
  size_t end = MIN((task->number + 1) * BATCH, export->reply.hits.count);
  bool good = true;
  for (size_t i = task->number * BATCH; good && i < end && !export->unread; i++) {
    if (i % PREFETCHED_HITS == 0)
      searcher_prefetch(export->searchers[task->worker], hits + i, end - i);
    const Record *record = searcher_read(export->searchers[task->worker], hits[i].doc, task->error);
    good = record;
    if (record)
      listing_add(&export->listing, record, i, &out);
  }
  if (good && task_await_turn(task) && !emit(&out))
    export->unread = true;
  export->outs[task->worker] = out;
  return good;
}

static bool export_hits(Session *session, Export *export) {
  unsigned workers = MIN(parallel_processors(), MAX_WORKERS);
  for (unsigned i = 0; i < workers; i++)
    export->searchers[i] = searcher_new(session->index);
  listing_begin(&export->listing, &session->out);
  emit(&session->out);
  bool good = parallel_run((export->reply.hits.count + BATCH - 1) / BATCH, workers, export_batch,
                           export, &session->error);
  listing_end(&export->listing, &session->out);
  for (unsigned i = 0; i < workers; i++) {
    searcher_free(export->searchers[i]);
    buffer_free(&export->outs[i]);
  }
  return good;
}

int command_export(int argc, char **argv) {
  const char *format = "text";
  const Option known[] = {{"format", "FORMAT", FORMAT_HELP, .value = &format}, {0}};
  const Command command = {
      "export",
      "[OPTION]... [QUERY...]",
      "Prints all records, or all that match a query exactly. Their order is arbitrary,\n"
      "but the same in every index of the same records.\n\n"
      "Example: pubdex export --format bibtex pid:78/459-1 > mine.bib",
      known,
      .takes_arguments = true,
      .takes_query = true};
  const Arguments *arguments = options_parse(&command, argc, argv);
  Export export = {.listing = listing_named(format)};
  Session session;
  Buffer query = {0};
  bool good = session_open(&session, arguments);
  if (good) {
    join_query(&session, &arguments->operands, &query);
    SearchRequest request = {
        .query = buffer_text(&query), .limit = SIZE_MAX, .sort = SORT_STABLE, .literal = true};
    good = search(session.searcher, &request, &export.reply, &session.error) &&
           export_hits(&session, &export);
  }
  bool found = export.reply.total;
  search_reply_free(&export.reply);
  if (good && !found)
    note("nothing found");
  buffer_free(&query);
  return session_close(&session, good, found ? EXIT_SUCCESS : EXIT_NOTHING_FOUND);
}
