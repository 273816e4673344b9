// The short and the full names of journals and conferences.
#pragma once

#include "indexer/base/text.h"

// "commun" abbreviates "communications", and "natl" "national". So does a word itself. The keys
// are in lower case.
bool word_abbreviates(Text short_key, Text full_key);
// "IEEE Trans. Software Eng." abbreviates "IEEE Transactions on Software Engineering": word for
// word, apart from "of", "on" and the like.
bool venue_abbreviates(Text short_name, Text full_name);
// "POPL" is made of the first letters of "ACM Symposium on Principles of Programming Languages".
// Words such as "of", "ACM" and "Symposium" may give a letter or not.
bool venue_is_initials_of(Text acronym, Text full_name);
