// English plurals.
#pragma once

#include "indexer/base/memory.h"

// Appends the keys that could be this key's English plural or singular.
void plurals_and_singulars(Text key, Arena *arena, Texts *out);
