// Removes the records that a run shows to be gone, and no others.
#pragma once

#include "indexer/write/succession.h"

typedef struct {
  const BuildOptions *options;
  const ReadResult *read;
  const Catalog *sources; // of this run
  const uint64_t *absent; // the old docs that it lacks
  uint32_t cut_argument;  // the one that seems to be cut off, or NO_ID
} PruneEvidence;

// Counts the absent records. With --prune, it takes those that are gone out of `kept`, or fails if
// they are too many to be believed.
bool prune(const PruneEvidence *evidence, Succession *succession, OldIndex *old, uint64_t *kept,
           BuildReport *report, Error *error);
// Sets the error for an input that seems to be cut off.
bool refuse_cut_input(const char *argument, Error *error);
