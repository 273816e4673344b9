#include "indexer/write/build.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/write/append.h"
#include "indexer/write/changes.h"
#include "indexer/write/derive.h"
#include "indexer/write/inversion.h"
#include "indexer/write/sample.h"
#include "indexer/write/save.h"

#include <errno.h>
#include <unistd.h>

// Past these, an update rewrites the index, so that size and speed stay near a fresh build's.
enum { MAX_GROWTH_PERCENT = 18, MAX_DEAD_PERCENT = 15 };

typedef struct {
  const BuildOptions *options;
  const char *scratch_directory;
  Index *old;
  uint64_t *kept; // of the old docs
  Pending pending;
  Draft draft;
  Inversion inversion;
} Build;

static bool verify_section(Task *task) {
  const Build *build = task->shared;
  Section section = (Section)task->number;
  return (!build->options->input_count && section_is_derived(section)) ||
         index_verify_section(build->old, section, task->error);
}

static bool open_old(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  if (options->input_count && access(options->index_path, F_OK) && errno == ENOENT)
    return true;
  build->old = index_open(options->index_path, error);
  if (!build->old || !parallel_run(SECTION_COUNT, options->workers, verify_section, build, error))
    return false;
  build->kept = NEW(uint64_t, build->old->blocks);
  bitset_unite(build->kept, build->old->stored, build->old->blocks);
  return true;
}

static bool read_changes(Build *build, BuildReport *report, Error *error) {
  const BuildOptions *options = build->options;
  Intake intake;
  intake_start(&intake, build->old, options->source, &build->pending, options->workers);
  ReadOptions reading = {options->inputs,          options->input_count, options->mapping,
                         build->scratch_directory, options->workers,     options->strict,
                         options->progress,        intake_take,          &intake};
  ReadResult read = {0};
  bool decided = read_records(&reading, &read, error) && intake_finish(&intake, error) &&
                 changes_decide(&intake, &read, options, build->kept, report, error);
  report->skipped_lines = read.review.skipped_lines;
  buffer_add(&report->notes, buffer_text(&read.review.notes));
  read_result_free(&read);
  intake_free(&intake);
  return decided;
}

static bool can_append(const Build *build) {
  const Index *old = build->old;
  if (!old || build->options->rebuild)
    return false;
  uint64_t docs = old->counts.docs + build->pending.records.count,
           dead = old->counts.docs - bitset_count(build->kept, old->blocks);
  return docs * 100 <= (uint64_t)old->counts.docs_at_build * (100 + MAX_GROWTH_PERCENT) &&
         dead * 100 <= docs * MAX_DEAD_PERCENT;
}

static bool store_records(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  bool appends = can_append(build);
  if (build->old && !appends) {
    if (!pending_add_stored(&build->pending, build->old, build->kept, options->workers, error))
      return false;
    pairs_sort(build->pending.records.items, build->pending.records.count);
  }
  if (build->old)
    index_release_pages(build->old);
  return draft_start(&build->draft, appends ? build->old : NULL, build->scratch_directory,
                     options->workers, error) &&
         (appends || sample_learn(&build->draft, &build->pending, options->workers, error)) &&
         append_records(&build->draft, &build->pending, options->workers, options->progress,
                        error) &&
         draft_seal(&build->draft, error);
}

static bool invert_or_derive(Task *task) {
  Build *build = task->shared;
  return task->number
             ? inversion_write(&build->inversion, task->error)
             : derive_sections(&build->draft, build->kept, build->options->workers, task->error);
}

static bool write_index(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  if (!store_records(build, error))
    return false;
  pending_close(&build->pending);
  build->inversion = (Inversion){build->draft.view,        build->draft.old,
                                 build->scratch_directory, options->workspace->new_index.items,
                                 options->workers,         options->progress};
  return parallel_run(2, options->workers, invert_or_derive, build, error) &&
         save_sections(&build->draft, options->workspace->new_index.items, error) &&
         workspace_commit(options->workspace, error);
}

static bool run(Build *build, BuildReport *report, Error *error) {
  const BuildOptions *options = build->options;
  if (!open_old(build, error) ||
      !spill_open(&build->pending.spill, build->scratch_directory, error) ||
      (options->input_count && !read_changes(build, report, error)))
    return false;
  uint64_t before = build->old ? build->old->counts.records : 0;
  if (!options->input_count)
    report->unchanged = before;
  report->records = before + report->added - MIN(report->removed, before);
  if (!options->workspace ||
      !(options->rebuild || report->added || report->updated || report->removed))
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
  index_close(build.old);
  return built;
}
