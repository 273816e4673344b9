// Which earlier inputs the arguments of a run are the new state of.
#pragma once

#include "indexer/write/build.h"
#include "indexer/write/intake.h"
#include "indexer/write/old_index.h"
#include "indexer/write/origins.h"

typedef struct {
  uint32_t origin;
  bool is_new;
  uint64_t records;  // that it has now
  uint64_t old_size; // of its origin
} ArgumentOrigin;

typedef struct {
  Origins *origins;
  ArgumentOrigin *arguments;
  bool *is_covered; // by origin: the run shows all that it has now
  Ids members;
} Succession;

// Gives each argument its origin, by its path or else by the records that it shares with one. The
// arrivals must have their sure predecessors.
void succession_decide(Succession *succession, Origins *origins, const Intake *intake,
                       const Pairs *also_from, const OldIndex *old, const BuildOptions *options);
void succession_free(Succession *succession);

bool succession_continues(Succession *succession, uint32_t argument, uint32_t set);
// The set without the origins that are covered.
uint32_t succession_uncovered(Succession *succession, uint32_t set);
// The set with the origins of these arguments. A pipe that is no earlier input's successor may only
// bring corrections, so it counts for new records alone.
uint32_t succession_extended(Succession *succession, uint32_t set, const Ids *arguments,
                             bool is_new_record);
