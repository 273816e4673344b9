// Appends the pending records to a draft, in runs. Workers tokenize, compress and sort their runs
// in parallel, and take turns to give them their numbers.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/write/draft.h"
#include "indexer/write/pending.h"

// An empty draft first learns from a sample of them. Afterwards the view has all that is stored.
bool append_records(Draft *draft, Pending *pending, unsigned workers, Progress *progress,
                    Error *error);
