// Says why a file is not the UTF-8 text that it should be. Nothing is ever converted or guessed.
#pragma once

#include "indexer/base/text.h"

// Of a file's start, one of its lines, or all of it: the cause and its remedy, as a clause that
// starts with "it". NULL for UTF-8 whose lines end in LF or CRLF.
const char *encoding_fault(Text text);
// The same, if a CR alone may end a line too.
const char *encoding_fault_of_bytes(Text text);
