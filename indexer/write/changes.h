// Decides what a run adds, replaces and removes.
#pragma once

#include "indexer/write/succession.h"

// Lists the records to write in the intake's pending ones, and takes the old docs that they
// replace, or that are pruned, out of `kept`. It brings the origins up to date, the old docs' too.
bool changes_decide(Intake *intake, const ReadResult *read, const BuildOptions *options,
                    OldIndex *old, Origins *origins, uint64_t *kept, BuildReport *report,
                    Error *error);
