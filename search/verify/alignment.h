// How alike two runs of bytes are. Time grows with the product of their sizes.
#pragma once

#include "indexer/base/text.h"

// Only so many bytes of a pattern count.
enum { MAX_PATTERN = 400 };

// The fewest bytes to insert, delete, replace or swap with a neighbour to make one of the other.
size_t edit_distance(Text pattern, Text text);
// The part of the text that is most like a part of the pattern (Smith and Waterman's alignment).
Text likest_part(Text pattern, Text text);
