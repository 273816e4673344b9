// Different publications get different keys, even if they share a DOI or a citation key. A stored
// record keeps the key that it has; the others take their next choice.
#pragma once

#include "indexer/write/intake.h"

// Rewrites the arrivals that must take another key. `kept` has the old docs that stay, without
// those that arrivals replace; one that turns out to be unchanged is put back.
bool keys_settle(Intake *intake, uint64_t *kept, Error *error);
