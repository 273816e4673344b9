// Estimates from the index alone which records matter. docs/ranking.md explains the signals.
#pragma once

#include "indexer/format/index.h"

// Sets each visible doc's entry of `points`, of which only the differences mean something. Sums
// over docs are of whole numbers, so that their order, and so the index's history, changes nothing.
void importance_estimate(const Index *index, int16_t *points);
