// The people whom a profile gives several names, such as one from before a marriage.
// SECTION_OTHER_NAMES maps the hash of one word of such a name, or of two, to the profile's doc.
#pragma once

#include "indexer/format/index.h"

// Replaces `out` with that section.
void other_names_write(const Index *index, Buffer *out);
// Appends the profiles that `profiles` lacks of which some names have these keys, in order, and
// some do not. If `also` is not empty, such a name must have that key too. One key alone finds
// nothing if it is in many such names, as "John" is.
void other_names_find(const Index *index, const Text *keys, size_t count, Text also, Ids *profiles);
