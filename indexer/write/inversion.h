// The Xapian database: the words of the new docs go into several small databases in parallel, which
// are then merged with the old one.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/format/index.h"

typedef struct {
  const Index *records;
  const Index *old; // the index that is appended to, or NULL
  const char *scratch_directory;
  Progress *progress;
  size_t parts;
} Inversion;

// Sets the number of parts.
void inversion_plan(Inversion *inversion, unsigned workers);
bool inversion_write_part(const Inversion *inversion, size_t part, Error *error);
// Creates the file.
bool inversion_merge(const Inversion *inversion, const char *path, Error *error);
