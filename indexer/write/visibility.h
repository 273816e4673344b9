// Decides which docs searches see, and appends a merged record for each set of twins.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/write/draft.h"
#include "indexer/write/pending.h"

// Writes the sets of stored docs, visible docs and profiles. The draft must have all new records,
// and its id tables; `kept` has the old docs that stay. `pending` must be empty.
bool visibility_write(Draft *draft, const uint64_t *kept, Pending *pending, unsigned workers,
                      Progress *progress, Error *error);
