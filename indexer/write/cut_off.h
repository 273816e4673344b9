// An uncompressed file that has lost its end can look whole. But its origin remembers the records
// that it ended with, and real removals are seldom just those.
#pragma once

#include "indexer/write/succession.h"

// Removing this many records is an ordinary edit, even if they were the last.
enum { FEW_RECORDS = 10 };

// Each argument's last arrivals, the very last first.
typedef struct {
  const Arrival *arrivals[REMEMBERED_TAIL];
  size_t count;
} Ending;

// The caller frees them.
Ending *endings_find(const Intake *intake, size_t arguments);
// The first argument that seems to be cut off, or NO_ID. `absent` has the old docs that the run
// lacks.
uint32_t endings_find_cut(const Ending *endings, const Succession *succession,
                          const ReadResult *read, size_t arguments, const OldIndex *old,
                          const uint64_t *absent);
// Once the arrivals have their final digests.
void endings_remember(const Ending *endings, Succession *succession, size_t arguments);
