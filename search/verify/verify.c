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
  for (size_t start = 0, run; start < cited.count; start += run) {
    run = pairs_run(cited.items, cited.count, start);
    const Reference *first = &references->items[cited.items[start].value];
    Text file = verification->bibliography.files.items[first->file].file.name;
    for (size_t i = start + 1; i < start + run; i++)
      verdict_add_note(&verification->verdicts[cited.items[i].value], &verification->arena,
                       "Entry %.*s (%.*s:%zu) cites the same record.", TEXT_ARGS(first->id),
                       TEXT_ARGS(file), first->line);
  }
  free(cited.items);
}

static bool judge_all(Verification *verification, Resources *resources) {
  const References *references = &verification->bibliography.references;
  verification->verdicts = NEW(Verdict, references->count);
  Coverage *coverage = coverage_new(resources);
  bool good = true;
  for (size_t i = 0; good && i < references->count; i++) {
    good = judge(resources, coverage, &references->items[i], &verification->arena,
                 &verification->verdicts[i]);
    verification->counts[verification->verdicts[i].status]++;
  }
  coverage_free(coverage);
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
  bool good = !resources->refused && judge_all(verification, resources);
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
  free(verification);
}

bool verification_passed(const Verification *verification) {
  return !verification->counts[STATUS_DIFFERS] && !verification->counts[STATUS_NOT_FOUND];
}

bool verification_mended(const Verification *verification, Text *mended, Error *error) {
  *mended = buffer_text(&verification->mended);
  return can_be_mended(&verification->bibliography, error);
}
