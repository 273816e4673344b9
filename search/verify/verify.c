#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "search/handles.h"
#include "search/verify/mend.h"
#include "search/verify/verification.h"

static void note_repeats(Verification *verification) {
  const References *references = &verification->bibliography.references;
  Pairs cited = {0};
  for (size_t i = 0; i < references->count; i++)
    if (verification->verdicts[i].doc != NO_ID && !verification->verdicts[i].is_other_version)
      PUSH(cited, (Pair){verification->verdicts[i].doc, i});
  pairs_sort(cited.items, cited.count);
  const Pair *earliest = NULL;
  EACH (pair, cited) {
    if (!earliest || earliest->key != pair->key) {
      earliest = pair;
      continue;
    }
    const Reference *first = &references->items[earliest->value];
    Text file = verification->bibliography.files.items[first->file].file.name;
    verdict_add_note(&verification->verdicts[pair->value], &verification->arena,
                     "Entry %.*s (%.*s:%zu) cites the same record.", TEXT_ARGS(first->id),
                     TEXT_ARGS(file), first->line);
  }
  free(cited.items);
}

typedef struct {
  Verification *verification;
  Resources *resources[MAX_WORKERS]; // The first is the caller's, which has the time limit.
  Coverage *coverages[MAX_WORKERS];
} Judging;

static bool judge_one(Task *task) {
  Judging *judging = task->shared;
  Verification *verification = judging->verification;
  Resources *resources = judging->resources[task->worker];
  resources->error = task->error;
  return judge(resources, judging->coverages[task->worker],
               &verification->bibliography.references.items[task->number],
               &verification->worker_arenas[task->worker], &verification->verdicts[task->number]);
}

static bool judge_all(Verification *verification, Resources *resources, bool in_parallel) {
  enum { ENTRIES_WORTH_A_THREAD = 200 };
  size_t count = verification->bibliography.references.count;
  size_t useful = MIN(1 + count / threshold(ENTRIES_WORTH_A_THREAD), (size_t)MAX_WORKERS);
  unsigned workers = in_parallel ? (unsigned)MIN(useful, parallel_processors()) : 1;
  Error *error = resources->error;
  Judging judging = {verification, {resources}, {coverage_new(resources)}};
  for (unsigned i = 1; i < workers; i++) {
    judging.resources[i] = NEW(Resources, 1);
    resources_init(judging.resources[i], resources->index);
    judging.coverages[i] = coverage_new(judging.resources[i]);
  }
  verification->verdicts = NEW(Verdict, count);
  bool good = parallel_run(count, workers, judge_one, &judging, error);
  resources->error = error;
  coverage_free(judging.coverages[0]);
  for (unsigned i = 1; i < workers; i++) {
    coverage_free(judging.coverages[i]);
    resources_free(judging.resources[i]);
    free(judging.resources[i]);
  }
  for (size_t i = 0; good && i < count; i++)
    verification->counts[verification->verdicts[i].status]++;
  if (good)
    note_repeats(verification);
  return good;
}

static bool can_be_mended(const Bibliography *bibliography, Error *error) {
  EACH (file, bibliography->files) {
    if (file->syntax != SYNTAX_BIBTEX && file->syntax != SYNTAX_CSL)
      return FAIL(error, "%.*s cannot be mended: only BibTeX and CSL-JSON can",
                  TEXT_ARGS(file->file.name));
    if (file->syntax == SYNTAX_CSL && bibliography->files.count > 1)
      return FAIL(error, "%.*s is CSL-JSON, which is mended one file at a time",
                  TEXT_ARGS(file->file.name));
  }
  return true;
}

Verification *verify(Searcher *searcher, const VerifyRequest *request, Error *error) {
  Resources *resources = searcher_resources(searcher, error);
  Verification *verification = NEW(Verification, 1);
  verification->searcher = searcher;
  resources->refused = !bibliography_read(&verification->bibliography, request, error);
  bool good = !resources->refused && judge_all(verification, resources, request->in_parallel);
  verification->is_mended = request->fix && can_be_mended(&verification->bibliography, &(Error){0});
  if (good && (!verification->is_mended || mend(verification, resources, request->published)))
    return verification;
  verification_free(verification);
  return NULL;
}

void verification_free(Verification *verification) {
  if (!verification)
    return;
  for (size_t i = 0; verification->verdicts && i < verification->bibliography.references.count; i++)
    verdict_free(&verification->verdicts[i]);
  free(verification->verdicts);
  bibliography_free(&verification->bibliography);
  buffer_free(&verification->mended);
  arena_free(&verification->arena);
  for (size_t i = 0; i < MAX_WORKERS; i++)
    arena_free(&verification->worker_arenas[i]);
  free(verification);
}

bool verification_passed(const Verification *verification) {
  return !verification->counts[STATUS_DIFFERS] && !verification->counts[STATUS_NOT_FOUND];
}

bool verification_mended(const Verification *verification, Text *mended, Error *error) {
  *mended = buffer_text(&verification->mended);
  return can_be_mended(&verification->bibliography, error);
}
