// What a reference and a record each say of one part, in words for the user.
#pragma once

#include "search/verify/evidence.h"

typedef struct {
  Text given, found;
  Text reason; // where the two do not show it at a glance
} Difference;

// Its texts lie in `arena`, or are the reference's or the record's.
Difference difference_in(const Comparison *comparison, Part part, Arena *arena);
