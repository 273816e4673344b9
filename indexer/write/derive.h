// Makes the derived sections of a sealed draft.
#pragma once

#include "indexer/write/draft.h"

// Adds what was appended to the tables that find records and people.
void derive_id_tables(Draft *draft, unsigned workers);
// Writes the rest, once the draft has its visible docs.
bool derive_sections(Draft *draft, unsigned workers, Error *error);
