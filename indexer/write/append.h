// Appends the pending records to a draft, in runs. Workers tokenize, compress and sort their runs
// in parallel, and take turns to give them their numbers.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/write/draft.h"
#include "indexer/write/pending.h"

bool append_records(Draft *draft, const Pending *pending, unsigned workers, Progress *progress,
                    Error *error);
