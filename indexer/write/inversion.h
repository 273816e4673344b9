// The Xapian database: the words of the new docs go into several small databases in parallel, which
// are then merged with the old one.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/format/index.h"

typedef struct {
  Index records; // A copy of the draft's view, which changes while the other sections are derived.
  const Index *old; // the index that is appended to, or NULL
  const char *scratch_directory, *output;
  unsigned workers;
  Progress *progress;
} Inversion;

bool inversion_write(const Inversion *inversion, Error *error);
