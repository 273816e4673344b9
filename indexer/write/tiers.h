// Settles the importance of every visible doc, and lists the most important in tiers.
#pragma once

#include "indexer/write/draft.h"

void tiers_make_room(Draft *draft);
// It needs the visible docs and their citation counts. It reads them from `index`, a copy of the
// draft's view, so another thread may derive other sections meanwhile.
void tiers_write(const Draft *draft, const Index *index);
