// Turns a draft that has all its records into an index file. Xapian's database, the importance of
// the docs and the other derived sections are made at the same time.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/write/draft.h"

typedef struct {
  const char *path, *scratch_directory;
  unsigned workers;
  Progress *progress;
} FinishOptions;

// Afterwards the draft can only be freed. `checksum` becomes the footer's.
bool finish_index(Draft *draft, const FinishOptions *options, uint64_t *checksum, Error *error);
