// The sets that spare broad queries Xapian's longest and most numerous posting lists: dense sets
// and gap lists. A full build chooses them; an update extends the same ones. The docs with odd
// names are noted on the way.
#pragma once

#include "indexer/write/draft.h"

// The draft must have its keys and its counts of words.
void shortcuts_write(Draft *draft);
