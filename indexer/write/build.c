#include "indexer/write/build.h"

#include "indexer/base/bitset.h"
#include "indexer/write/append.h"
#include "indexer/write/changes.h"
#include "indexer/write/citations.h"
#include "indexer/write/derive.h"
#include "indexer/write/finish.h"
#include "indexer/write/kept_mappings.h"
#include "indexer/write/visibility.h"

#include <unistd.h>

// Past these, an update rewrites the index, so that size and speed stay near a fresh build's.
enum { MAX_GROWTH_PERCENT = 18, MAX_DEAD_PERCENT = 15 };

typedef struct {
  const BuildOptions *options;
  BuildReport *report;
  const char *scratch_directory;
  OldIndex old;
  uint64_t *kept; // of the old docs
  Origins origins;
  Pending pending;
  Draft draft;
} Build;

static bool open_old(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  OldIndexOptions opening = {options->index_path, build->scratch_directory, options->input_count,
                             !options->rebuild,   options->workers,         options->progress};
  if (!old_index_open(&build->old, &opening, error))
    return false;
  const Index *old = build->old.index;
  origins_read(&build->origins, old);
  if (old) {
    build->kept = NEW(uint64_t, old->blocks);
    bitset_unite(build->kept, old->stored, old->blocks);
  }
  return true;
}

static bool read_changes(Build *build, const Mapping *mapping, Error *error) {
  const BuildOptions *options = build->options;
  Intake intake;
  Recall recall;
  recall_start(&recall, build->old.index, mapping, options->source);
  ReadOptions reading = {.inputs = options->inputs,
                         .input_count = options->input_count,
                         .mapping = mapping,
                         .scratch_directory = build->scratch_directory,
                         .workers = options->workers,
                         .strict = options->strict,
                         .profiles_suffice = build->old.index,
                         .progress = options->progress,
                         .take = intake_take,
                         .take_known = intake_take_known,
                         .context = &intake,
                         .recall = &recall};
  ReadResult read;
  bool is_read;
  while (true) {
    intake_start(&intake, build->old.index, options->source, &build->pending, options->workers);
    read = (ReadResult){0};
    is_read = read_records(&reading, &read, error);
    if (!recall_needs_rereading(&recall))
      break;
    read_result_free(&read);
    intake_free(&intake);
  }
  recall_free(&recall);
  bool decided = is_read && intake_finish(&intake, &read, error) &&
                 changes_decide(&intake, &read, options, &build->old, &build->origins, build->kept,
                                build->report, error);
  build->report->unparsed = intake.known;
  build->report->skipped_lines = read.skipped_lines;
  buffer_add(&build->report->notes, buffer_text(&read.notes));
  read_result_free(&read);
  intake_free(&intake);
  return decided;
}

static bool read_inputs(Build *build, Error *error) {
  const Index *old = build->old.index;
  Text old_mappings = old ? old->sections[SECTION_MAPPINGS] : NO_TEXT;
  Buffer *mappings = &build->draft.sections[SECTION_MAPPINGS];
  if (!build->options->input_count) {
    buffer_add(mappings, old_mappings);
    build->report->unchanged = old ? old->counts.records : 0;
    return true;
  }
  Mapping *mapping = kept_mappings_load(build->options, &build->origins, old_mappings, mappings,
                                        &build->report->notes, error);
  build->report->changed = !text_equal(buffer_text(mappings), old_mappings);
  bool read = mapping && read_changes(build, mapping, error);
  mapping_free(mapping);
  return read;
}

static bool can_append(const Build *build) {
  const Index *old = build->old.index;
  if (!old || build->options->rebuild || !old_index_is_current(&build->old))
    return false;
  uint64_t docs = old->counts.docs + build->pending.records.count,
           dead = old->counts.dead + bitset_count(old->stored, old->blocks) -
                  bitset_count(build->kept, old->blocks);
  return docs * 100 <= (uint64_t)old->counts.docs_at_build * (100 + MAX_GROWTH_PERCENT) &&
         dead * 100 <= docs * MAX_DEAD_PERCENT;
}

// The draft starts as a copy of the old index, or else empty, with all old records pending again.
static bool start_draft(Build *build, Error *error) {
  OldIndex *old = &build->old;
  unsigned workers = build->options->workers;
  if (can_append(build)) {
    index_release_pages(old->index);
    build->draft.origins = old->origins;
    old->origins = (Ids){0};
    build->draft.sections[SECTION_FINGERPRINTS] = old->fingerprints;
    old->fingerprints = (Buffer){0};
  } else if (old->index) {
    if (!old_index_copy_records(old, build->kept, &build->pending, workers, error) ||
        !index_is_intact(old->file, error))
      return false;
    old_index_close(old);
  }
  return draft_start(&build->draft, old->index, build->scratch_directory, workers, error);
}

static bool store_records(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  Draft *draft = &build->draft;
  if (!start_draft(build, error) ||
      !append_records(draft, &build->pending, options->workers, options->progress, error))
    return false;
  pending_clear(&build->pending);
  derive_id_tables(draft, options->workers);
  if (!visibility_write(draft, build->kept, &build->pending, options->workers, options->progress,
                        error))
    return false;
  pending_close(&build->pending);
  draft_seal(draft);
  derive_id_tables(draft, 1);
  origins_write(&build->origins, &draft->origins, draft->view.stored,
                &draft->sections[SECTION_ORIGINS]);
  doc_origins_write(&draft->origins, &draft->sections[SECTION_DOC_ORIGINS]);
  free(draft->origins.items);
  draft->origins = (Ids){0};
  return !options->citations || citations_replace(draft, options, &build->report->notes, error);
}

static bool write_index(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  FinishOptions finishing = {options->workspace->new_index.items, build->scratch_directory,
                             options->workers, options->progress};
  uint64_t checksum;
  if (!finish_index(&build->draft, &finishing, &checksum, error) ||
      (build->old.file && !index_is_intact(build->old.file, error)) ||
      !workspace_commit(options->workspace, error))
    return false;
  index_vouch(options->index_path, checksum);
  return true;
}

static bool run(Build *build, Error *error) {
  const BuildOptions *options = build->options;
  BuildReport *report = build->report;
  // It is read last, which is a bad time to learn that its name was mistyped.
  if (options->citations && strcmp(options->citations, "-") != 0 &&
      access(options->citations, R_OK))
    return FAIL(error, "%s: cannot open it: %m", options->citations);
  if (!open_old(build, error) ||
      !spill_open(&build->pending.spill, build->scratch_directory, error) ||
      !read_inputs(build, error))
    return false;
  uint64_t before = build->old.index ? build->old.index->counts.records : 0;
  report->records = before + report->added - MIN(report->removed.count, before);
  report->changed |= options->rebuild || options->citations ||
                     (build->old.file && !old_index_is_current(&build->old));
  // A dry run goes on only to try the file of citations.
  if (!report->changed || (!options->workspace && !options->citations))
    return true;
  if (!store_records(build, error))
    return false;
  report->records = build->draft.view.counts.records;
  report->written = options->workspace && write_index(build, error);
  return report->written || !options->workspace;
}

bool build_index(const BuildOptions *options, BuildReport *report, Error *error) {
  const char *temporary = getenv("TMPDIR");
  Build build = {.options = options,
                 .report = report,
                 .scratch_directory = options->workspace ? options->workspace->directory.items
                                      : temporary && *temporary ? temporary
                                                                : "/var/tmp"};
  bool built = run(&build, error);
  draft_free(&build.draft);
  pending_close(&build.pending);
  origins_free(&build.origins);
  free(build.kept);
  old_index_close(&build.old);
  return built;
}
