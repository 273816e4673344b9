#include "indexer/write/prune.h"

#include "indexer/base/bitset.h"
#include "indexer/read/inputs.h"
#include "indexer/write/cut_off.h"

enum { ALWAYS_FEW_RECORDS = 3 };

typedef struct {
  const PruneEvidence *evidence;
  Succession *succession;
  OldIndex *old;
  uint64_t *kept;
  BuildReport *report;
  Store *store;
  bool may_hide_records;
  bool is_unchecked; // An input could be cut off, and no origin tells how it used to end.
} Pruning;

bool refuse_cut_input(const char *argument, Error *error) {
  return FAIL(
      error,
      "%s seems to be cut off: it lacks the end that it had before, or nodes that it refers "
      "to. Download or copy it again, or add --force if it is whole",
      input_name(argument));
}

// Nothing tells which input a record of format 1 came from. dblp's dump is the usual one.
static bool is_another_inputs(Pruning *pruning, uint32_t doc, Text source,
                              uint32_t *other_origins) {
  const BuildOptions *options = pruning->evidence->options;
  uint32_t set = pruning->old->origins.items[doc];
  *other_origins = succession_uncovered(pruning->succession, set);
  if (options->source)
    return false;
  return set ? *other_origins : !options->force && !text_equal(source, TEXT("dblp"));
}

// A record with neither an IRI nor a citation key cannot be matched with a bad line.
static bool may_be_in_skipped_line(const Pruning *pruning, const Record *record) {
  const ReadResult *read = pruning->evidence->read;
  Text name =
      record->fields[record->fields[FIELD_CITATION_KEY].size ? FIELD_CITATION_KEY : FIELD_IRI];
  return read->skipped_lines &&
         (pruning->may_hide_records || !name.size || read_result_doubts(read, name));
}

static bool prune_doc(Pruning *pruning, uint32_t doc, Text source, Error *error) {
  BuildReport *report = pruning->report;
  bool counts = !index_volume(pruning->old->index, doc)->is_profile;
  uint32_t other_origins;
  bool stays = is_another_inputs(pruning, doc, source, &other_origins);
  report->absent += counts;
  report->prunable += counts && !stays;
  if (!pruning->evidence->options->prune)
    return true;
  Mentions *mentions = stays ? &report->from_others : &report->removed;
  const Record *record = NULL;
  if (pruning->evidence->read->skipped_lines || mentions_have_room(mentions)) {
    record = store_read_stated(pruning->store, doc, error);
    if (!record)
      return false;
  }
  if (!stays && record && may_be_in_skipped_line(pruning, record)) {
    mentions = &report->withheld;
  } else if (!stays) {
    bitset_remove(pruning->kept, doc);
    report->changed = true;
  } else if (pruning->old->origins.items[doc] != other_origins &&
             !pruning->evidence->read->skipped_lines) {
    pruning->old->origins.items[doc] = other_origins;
    report->changed = true;
  }
  if (counts)
    mentions_add(mentions, record);
  return true;
}

static bool is_believable(const Pruning *pruning, uint64_t removed, uint64_t size) {
  return removed <= ALWAYS_FEW_RECORDS || (removed <= FEW_RECORDS && removed * 2 <= size) ||
         removed * (pruning->is_unchecked ? 100 : 10) <= size;
}

static bool prune_source(Pruning *pruning, Text source, Error *error) {
  const Index *old = pruning->old->index;
  bool *in_source = NEW(bool, old->volumes.count), good = true;
  for (size_t i = 0; i < old->volumes.count; i++)
    in_source[i] = text_equal(volume_label(old, &old->volumes.items[i], FIELD_SOURCE), source);
  uint64_t size = 0, before = pruning->report->removed.count;
  for (uint32_t doc = 0; good && doc < old->counts.docs; doc++) {
    if (!bitset_has(old->stored, doc) || !in_source[index_volume_id(old, doc)])
      continue;
    size += !index_volume(old, doc)->is_profile;
    good = !bitset_has(pruning->evidence->absent, doc) || prune_doc(pruning, doc, source, error);
  }
  free(in_source);
  uint64_t removed = pruning->report->removed.count - before;
  return good &&
         (pruning->evidence->options->force || is_believable(pruning, removed, size) ||
          FAIL(error,
               "--prune would remove %lu of the %lu records of source \"%.*s\", which is "
               "more than a %s; check that the input is whole, and add --force if it is",
               removed, size, TEXT_ARGS(source), pruning->is_unchecked ? "hundredth" : "tenth"));
}

bool prune(const PruneEvidence *evidence, Succession *succession, OldIndex *old, uint64_t *kept,
           BuildReport *report, Error *error) {
  const BuildOptions *options = evidence->options;
  Pruning pruning = {evidence, succession, old, kept, report, store_new(old->index)};
  for (size_t i = 0; i < options->input_count; i++) {
    pruning.may_hide_records |= evidence->read->arguments[i].may_hide_records;
    pruning.is_unchecked |=
        evidence->read->arguments[i].end_is_unchecked && succession->arguments[i].is_new;
  }
  size_t before = bitset_count(kept, old->index->blocks);
  bool good = true;
  for (uint32_t source = 0; good && source < evidence->sources->ends.count; source++)
    good = prune_source(&pruning, catalog_key(evidence->sources, source), error);
  store_free(pruning.store);
  return good &&
         (evidence->cut_argument == NO_ID || bitset_count(kept, old->index->blocks) == before ||
          refuse_cut_input(options->inputs[evidence->cut_argument], error));
}
