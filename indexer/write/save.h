// Completes an index file: appends a draft's sections and the footer to its Xapian database.
#pragma once

#include "indexer/base/appender.h"
#include "indexer/write/draft.h"

// Start with only the path.
typedef struct {
  const char *path;
  Appender file;
  bool is_open;
  SectionEntry entries[SECTION_COUNT];
  Section saved, checksummed; // the first that is not yet
} Saving;

// The stored sections come from `index`, a copy of the draft's view, so another thread may still be
// deriving the others.
bool save_stored(Saving *saving, const Draft *draft, const Index *index, Error *error);
// This discards the contents of the draft's sections. `checksum` becomes the footer's.
bool save_derived(Saving *saving, Draft *draft, uint64_t *checksum, Error *error);
void saving_free(Saving *saving);
