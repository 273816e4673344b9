// What a run did, for the user.
#pragma once

#include "indexer/format/record.h"

// Records of which the first few are named.
typedef struct {
  uint64_t count;
  Buffer lines;
} Mentions;

// Whether the next one would be named. If not, it is enough to count it.
bool mentions_have_room(const Mentions *mentions);
void mentions_add(Mentions *mentions, const Record *record);

// Profiles are not counted.
typedef struct {
  uint64_t added, updated, unchanged, absent, skipped_lines, records;
  uint64_t unparsed; // whose fingerprints showed them to be unchanged
  uint64_t prunable; // of the absent ones
  Mentions removed;
  Mentions withheld;    // left as they were, since the input may have lost a part of them
  Mentions left_out;    // other descriptions of a publication that the run has twice
  Mentions from_others; // not pruned, since another input has put them there
  bool changed, written;
  Buffer notes; // a line each
} BuildReport;

// Appends a note for each kind of mention.
void report_note_mentions(BuildReport *report, bool dry_run);
void report_free(BuildReport *report);
