// Of several descriptions of one publication in a run and a source, only the fullest is kept.
#pragma once

#include "indexer/write/intake.h"
#include "indexer/write/report.h"

// Of two arrivals with one key, the one that has more right to it, or to stay.
bool arrival_is_better(const Arrival *a, const Arrival *b);

// Marks the others as left out. `also_from` gets sorted pairs of a kept arrival and the argument of
// one that gave way to it.
bool duplicates_leave_out(Intake *intake, Pairs *also_from, Mentions *left_out, Error *error);
