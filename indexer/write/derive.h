// Makes the derived sections of a sealed draft.
#pragma once

#include "indexer/write/draft.h"

// Adds what was appended to the tables that find records and people.
void derive_id_tables(Draft *draft, unsigned workers);
// Writes SECTION_COUNTS, once the draft has its visible docs.
void derive_counts(Draft *draft);
// Then writes the rest, but for the tiers. It must not read the traits, which change meanwhile.
bool derive_sections(Draft *draft, unsigned workers, Error *error);
