// Collects the best few of the docs that are offered.
#pragma once

#include "search/rank/order.h"

// Set the first three and zero the rest. The caller frees `list`.
typedef struct {
  const Index *index;
  size_t wanted;
  bool demotes_versions; // Of a work's versions, all but the best lose points.
  uint32_t needed;       // A doc with fewer points cannot enter.
  Pairs list;            // of Ranked; in order after best_settle
  size_t settled;        // So many of its first are in order at any time.
} Best;

void best_offer(Best *best, Ranked ranked);
// Sorts the list, and cuts it to the number wanted.
void best_settle(Best *best);
