#include "indexer/write/build.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/write/append.h"
#include "indexer/write/changes.h"
#include "indexer/write/derive.h"
#include "indexer/write/inversion.h"
#include "indexer/write/old_index.h"
#include "indexer/write/save.h"

// Past these, an update rewrites the index, so that size and speed stay near a fresh build's.
enum { MAX_GROWTH_PERCENT = 18, MAX_DEAD_PERCENT = 15 };

typedef struct {
  const BuildOptions *options;
  const char *scratch_directory;
  OldIndex old;
  uint64_t *kept; // of the old docs
  Pending pending;
  Draft draft;
  Inversion inversion;
} Build;

static bool open_old(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  OldIndexOptions opening = {options->index_path, build->scratch_directory, options->input_count,
                             !options->rebuild,   options->workers,         options->progress};
  if (!old_index_open(&build->old, &opening, error))
    return false;
  const Index *old = build->old.index;
  if (old) {
    build->kept = NEW(uint64_t, old->blocks);
    bitset_unite(build->kept, old->stored, old->blocks);
  }
  return true;
}

static bool read_changes(Build *build, BuildReport *report, Error *error) {
  const BuildOptions *options = build->options;
  Intake intake;
  intake_start(&intake, build->old.index, options->source, &build->pending, options->workers);
  ReadOptions reading = {options->inputs,   options->input_count,
                         options->mapping,  build->scratch_directory,
                         options->workers,  options->strict,
                         options->progress, intake_take,
                         &intake,           .profiles_suffice = build->old.index};
  ReadResult read = {0};
  bool decided = read_records(&reading, &read, error) && intake_finish(&intake, error) &&
                 changes_decide(&intake, &read, options, build->kept, report, error);
  report->skipped_lines = read.skipped_lines;
  buffer_add(&report->notes, buffer_text(&read.notes));
  read_result_free(&read);
  intake_free(&intake);
  return decided;
}

static bool can_append(const Build *build) {
  const Index *old = build->old.index;
  if (!old || build->options->rebuild || !old_index_is_current(&build->old))
    return false;
  uint64_t docs = old->counts.docs + build->pending.records.count,
           dead = old->counts.docs - bitset_count(build->kept, old->blocks);
  return docs * 100 <= (uint64_t)old->counts.docs_at_build * (100 + MAX_GROWTH_PERCENT) &&
         dead * 100 <= docs * MAX_DEAD_PERCENT;
}

static bool store_records(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  bool appends = can_append(build);
  const Index *old = build->old.index;
  if (old && !appends) {
    if (!old_index_copy_records(&build->old, build->kept, &build->pending, options->workers,
                                error) ||
        !index_is_intact(build->old.file, error))
      return false;
    old_index_close(&build->old);
  }
  if (appends) {
    index_release_pages(old);
    build->draft.origins = build->old.origins;
    build->old.origins = (Ids){0};
  }
  if (!draft_start(&build->draft, appends ? old : NULL, build->scratch_directory, options->workers,
                   error) ||
      !append_records(&build->draft, &build->pending, options->workers, options->progress, error))
    return false;
  draft_seal(&build->draft);
  return true;
}

static bool invert_or_derive(Task *task) {
  Build *build = task->shared;
  if (!task->number)
    derive_lookups(&build->draft, build->kept);
  return task->number ? inversion_write(&build->inversion, task->error)
                      : derive_sections(&build->draft, build->options->workers, task->error);
}

static bool write_index(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  if (!store_records(build, error))
    return false;
  pending_close(&build->pending);
  build->inversion = (Inversion){build->draft.view,        build->draft.old,
                                 build->scratch_directory, options->workspace->new_index.items,
                                 options->workers,         options->progress};
  uint64_t checksum;
  if (!parallel_run(2, options->workers, invert_or_derive, build, error) ||
      !save_sections(&build->draft, options->workspace->new_index.items, &checksum, error) ||
      (build->old.file && !index_is_intact(build->old.file, error)) ||
      !workspace_commit(options->workspace, error))
    return false;
  index_vouch(options->index_path, checksum);
  return true;
}

static bool run(Build *build, BuildReport *report, Error *error) {
  const BuildOptions *options = build->options;
  if (!open_old(build, error) ||
      !spill_open(&build->pending.spill, build->scratch_directory, error) ||
      (options->input_count && !read_changes(build, report, error)))
    return false;
  uint64_t before = build->old.index ? build->old.index->counts.records : 0;
  if (!options->input_count)
    report->unchanged = before;
  report->records = before + report->added - MIN(report->removed, before);
  if (!options->workspace ||
      !(options->rebuild || report->added || report->updated || report->removed ||
        (build->old.file && !old_index_is_current(&build->old))))
    return true;
  report->written = write_index(build, error);
  report->records = build->draft.view.counts.records;
  return report->written;
}

bool build_index(const BuildOptions *options, BuildReport *report, Error *error) {
  const char *temporary = getenv("TMPDIR");
  Build build = {.options = options,
                 .scratch_directory = options->workspace ? options->workspace->directory.items
                                      : temporary && *temporary ? temporary
                                                                : "/var/tmp"};
  bool built = run(&build, report, error);

  draft_free(&build.draft);
  pending_close(&build.pending);
  free(build.kept);
  old_index_close(&build.old);
  return built;
}
