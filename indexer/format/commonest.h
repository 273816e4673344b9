// The few values that were counted most often.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/format/layout.h"

// Keeps the `size` best of the offered values in order: by count, then by their keys in `names`.
void commonest_offer(Counted *top, size_t size, Counted offered, const List *names);
