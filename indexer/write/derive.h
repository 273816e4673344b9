// Makes the derived sections of a sealed draft.
#pragma once

#include "indexer/write/draft.h"

// `kept` has the old docs that stay, if there is an old index.
bool derive_sections(Draft *draft, const uint64_t *kept, unsigned workers, Error *error);
