// Settles the importance of every visible doc, and lists the most important in tiers.
#pragma once

#include "indexer/write/draft.h"

// It needs the visible docs and their citation counts.
void tiers_write(Draft *draft);
