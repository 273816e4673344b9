// The facets of the largest dense sets. An update adjusts the old ones by the docs that changed.
#pragma once

#include "indexer/write/draft.h"

// `hidden` and `shown` are the docs that ceased and began to be visible.
bool summaries_write(Draft *draft, const uint64_t *hidden, const uint64_t *shown, unsigned workers,
                     Error *error);
