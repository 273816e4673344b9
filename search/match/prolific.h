// The people with the most docs. The commonest people of a large set are nearly always among them,
// and SECTION_PROLIFIC_CHAINS tells who of them is on a doc in a twentieth of the rows' bytes.
//
// Each doc has a chain of links, one for each such person on it, and most chains are empty. A
// bitset has a bit for each doc and then for each link, set if a link follows. The nth set bit
// leads to the nth link.
#pragma once

#include "search/match/tally.h"

// Writes SECTION_PROLIFIC and SECTION_PROLIFIC_CHAINS for the tally's index.
void prolific_write(Tally *tally, const DocSet *visible, Buffer *people, Buffer *chains);
// Sets the FACET_VALUES commonest people of a counted set. False, and `top` is empty again, if
// someone without links could be among them.
bool prolific_pick(const Index *index, const DocSet *docs, Counted *top);
