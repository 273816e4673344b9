// Makes the derived sections of a sealed draft.
#pragma once

#include "indexer/write/draft.h"

// Writes the tables that find records, and the set of stored docs: the new ones, and those old
// ones that are in `kept`.
void derive_lookups(Draft *draft, const uint64_t *kept);
// Writes the rest.
bool derive_sections(Draft *draft, unsigned workers, Error *error);
