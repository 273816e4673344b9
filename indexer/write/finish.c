#include "indexer/write/finish.h"

#include "indexer/base/parallel.h"
#include "indexer/write/derive.h"
#include "indexer/write/inversion.h"
#include "indexer/write/save.h"
#include "indexer/write/tiers.h"

typedef struct {
  Draft *draft;
  const FinishOptions *options;
  Index records; // A copy of the draft's view, which changes while sections are derived.
  Inversion inversion;
  Saving saving;
} Finishing;

static bool invert_or_derive_words(Task *task) {
  Finishing *finishing = task->shared;
  if (!task->number)
    return inversion_write_parts(&finishing->inversion, task->error);
  derive_word_sections(finishing->draft);
  return true;
}

enum { TASK_FILE, TASK_DERIVE, TASK_TIERS, TASK_COUNT };

// Merging and saving have one thread, so the rest is kept to run beside them.
static bool merge_or_derive_rest(Task *task) {
  Finishing *finishing = task->shared;
  Draft *draft = finishing->draft;
  switch (task->number) {
  case TASK_FILE:
    draft_uncache_old(draft, SECTION_ROWS);
    draft_uncache_old(draft, SECTION_PEOPLE);
    return inversion_merge(&finishing->inversion, finishing->options->path, task->error) &&
           save_stored(&finishing->saving, draft, &finishing->records, task->error);
  case TASK_DERIVE:
    return derive_other_sections(draft, finishing->options->workers, task->error);
  default:
    tiers_write(draft, &finishing->records);
    return true;
  }
}

bool finish_index(Draft *draft, const FinishOptions *options, uint64_t *checksum, Error *error) {
  derive_counts(draft);
  tiers_make_room(draft);
  Finishing finishing = {draft, options, draft->view, .saving = {options->path}};
  finishing.inversion = (Inversion){&finishing.records, draft->old, options->scratch_directory,
                                    options->workers, options->progress};
  // With fewer processors than tasks, the kernel shares them out more evenly than a queue would.
  unsigned threads = options->workers > 1 ? TASK_COUNT : 1;
  bool finished = parallel_run(2, threads, invert_or_derive_words, &finishing, error) &&
                  parallel_run(TASK_COUNT, threads, merge_or_derive_rest, &finishing, error) &&
                  save_derived(&finishing.saving, draft, checksum, error);
  saving_free(&finishing.saving);
  return finished;
}
