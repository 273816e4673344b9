// British spellings -> American ones.
#pragma once

#include "indexer/base/buffer.h"

// Appends a key as Americans spell it: "optimization", "behavior", "center".
void american_spelling(Text key, Buffer *out);
