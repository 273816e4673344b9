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
  _Atomic size_t parts_written;
  Saving saving;
} Finishing;

static bool merge_and_save(Finishing *finishing, Error *error) {
  const Draft *draft = finishing->draft;
  draft_uncache_old(draft, SECTION_ROWS);
  draft_uncache_old(draft, SECTION_PEOPLE);
  return inversion_merge(&finishing->inversion, finishing->options->path, error) &&
         save_stored(&finishing->saving, draft, &finishing->records, error);
}

static bool derive_or_weigh(Task *task) {
  Finishing *finishing = task->shared;
  if (!task->number)
    return derive_sections(finishing->draft, finishing->options->workers, task->error);
  tiers_write(finishing->draft, &finishing->records);
  return true;
}

// Xapian's parts go first. Merging them has only one thread, so deriving is kept to run beside it.
static bool run_task(Task *task) {
  Finishing *finishing = task->shared;
  size_t parts = finishing->inversion.parts;
  if (task->number < parts)
    return inversion_write_part(&finishing->inversion, task->number, task->error) &&
           (++finishing->parts_written < parts || merge_and_save(finishing, task->error));
  return parallel_run(2, finishing->options->workers, derive_or_weigh, finishing, task->error);
}

bool finish_index(Draft *draft, const FinishOptions *options, uint64_t *checksum, Error *error) {
  derive_counts(draft);
  tiers_make_room(draft);
  Finishing finishing = {draft, options, draft->view, .saving = {options->path}};
  finishing.inversion =
      (Inversion){&finishing.records, draft->old, options->scratch_directory, options->progress};
  inversion_plan(&finishing.inversion, options->workers);
  // With more processors the parts are soon written, and deriving should not wait for them.
  unsigned threads = options->workers + (options->workers > 2);
  bool finished =
      parallel_run(finishing.inversion.parts + 1, threads, run_task, &finishing, error) &&
      save_derived(&finishing.saving, draft, checksum, error);
  saving_free(&finishing.saving);
  return finished;
}
