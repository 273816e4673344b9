// Learns from a sample of the records, before any is appended to an empty draft: zstd's dictionary,
// and which words are common. Those get the lowest numbers, which take the fewest bytes.
#pragma once

#include "indexer/write/draft.h"
#include "indexer/write/pending.h"

bool sample_learn(Draft *draft, const Pending *pending, unsigned workers, Error *error);
