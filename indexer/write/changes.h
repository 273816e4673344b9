// Decides what a run adds, replaces and removes.
#pragma once

#include "indexer/write/build.h"
#include "indexer/write/intake.h"

// Lists the records to write in the intake's pending ones, and takes the old docs that they
// replace, or that are pruned, out of `kept`.
bool changes_decide(Intake *intake, const ReadResult *read, const BuildOptions *options,
                    uint64_t *kept, BuildReport *report, Error *error);
