// The index that a run starts from.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/write/draft.h"
#include "indexer/write/pending.h"

typedef struct {
  const Index *index; // NULL if there is none yet
  Index *file;
  Draft converted;     // the records of a file of format 1, with the tables that find them
  Ids origins;         // of each doc
  Buffer fingerprints; // The run brings these and the origins up to date.
} OldIndex;

typedef struct {
  const char *path, *scratch_directory;
  bool may_be_missing;
  bool needs_derived; // If not, damage outside the stored sections does not matter.
  unsigned workers;
  Progress *progress;
} OldIndexOptions;

// Opens and verifies it. It must be closed even if this fails.
bool old_index_open(OldIndex *old, const OldIndexOptions *options, Error *error);
void old_index_close(OldIndex *old);

// False if an earlier release wrote it, so that it lacks something that only a rebuild can derive.
bool old_index_is_current(const OldIndex *old);
Annotations old_index_annotations(const OldIndex *old, uint32_t doc);
bool old_index_copy_records(const OldIndex *old, const uint64_t *docs, Pending *pending,
                            unsigned workers, Error *error);
