// Some places of the first page are kept for hits that points alone might leave out.
#pragma once

#include "search/rank/scan.h"

enum { FIRST_PAGE = 10 };

// Each takes the hits in order, at least the first page of them, and moves or inserts one or two.
// The result does not depend on how many hits follow that page.

// The first place: the best match that has the words as they were typed.
bool place_as_typed(Scan *scan, Pairs *hits);
// One of the first three: the pool's most cited match of that kind.
void place_most_cited(Scan *scan, Pairs *hits);
// One of the first six and two of the ten: the best such matches of the pool's last years.
void place_recent(Scan *scan, Pairs *hits);
