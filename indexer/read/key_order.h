// A dblp key spells its authors' order: "GuoWLRXY23" is by Guo, then W..., L..., R..., X..., Y...
#pragma once

#include "indexer/format/record.h"

// Puts the people that the key spells first, in its order. The others keep theirs.
void order_by_dblp_key(Person *people, size_t count, Text key);
