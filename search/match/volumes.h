// Conditions on venue, year, type, source, stream and table of contents. They are decided once for
// each volume, which all the records of a volume share.
#pragma once

#include "search/match/plan.h"

enum { VOLUME_MATCHES = 1, VOLUME_IS_WHOLE_VENUE = 2 };

// Makes the atom one of volumes. For venue: with words, it must have their matchers.
void volumes_select(Plan *plan, const Item *item, Atom *atom);
