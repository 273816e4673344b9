// Conditions on venue, year, type, source, stream and table of contents. They are decided once for
// each volume, which all the records of a volume share.
#pragma once

#include "search/rank/searcher.h"

enum { VOLUME_MATCHES = 1, VOLUME_IS_WHOLE_VENUE = 2 };

// Makes the atom one of volumes. For venue: with words, it must have their matchers.
void volumes_select(Searcher *searcher, const Item *item, Atom *atom);
