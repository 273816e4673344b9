// The forms of one given name.
#pragma once

#include "indexer/base/text.h"

// Whether two folded given names may be one person's: an initial, a short form such as "bill" for
// "william", or another spelling such as "sergey" for "sergei".
bool given_names_agree(Text a, Text b);
