// Which dense sets and gap lists each word leads to, and the pass that adds docs to them.
#pragma once

#include "indexer/format/index.h"

typedef struct {
  GapList list;
  Text old_gaps;
  Buffer gaps;
} GrowingList;

typedef VECTOR(GrowingList) GrowingLists;

typedef struct {
  uint32_t word;
  uint32_t target; // a dense set's number, or the count of those plus a gap list's
} WordTarget;

typedef struct {
  VECTOR(WordTarget) pairs;
  GrowingLists lists;
  size_t next_old; // of the old index's lists
} WordTargets;

// Adds the docs from `first` on to the lists, to the index's dense `sets` and to its `odd_names`.
void word_targets_fill(WordTargets *targets, const Index *index, uint32_t first, uint64_t *sets,
                       uint64_t *odd_names);
