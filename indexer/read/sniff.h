// Tells from the start of an input what it is.
#pragma once

#include "indexer/read/format.h"

// The format to read it as. If there is none, `refusal` says what it is and what to do.
const Format *sniff_format(Text head, const char **refusal);
// In a directory, a file with such a name must be readable; others may be anything.
bool sniff_is_named_like_input(Text name);
// Whether a file that is not so named may only quote an entry, as a README does.
bool sniff_may_be_prose(const Format *format, Text head);
