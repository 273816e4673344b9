// The few values that were counted most often.
#pragma once

#include "indexer/base/catalog.h"

typedef struct {
  uint32_t id, count; // Unused ones count 0.
} Counted;

// Keeps the `size` best of the offered values in order: by count, then by their keys in `names`.
void commonest_offer(Counted *top, size_t size, Counted offered, const List *names);
