// English words that say nothing of a topic.
#pragma once

#include "indexer/base/text.h"

// Articles, conjunctions and the commonest prepositions, which abbreviations leave out. Caseless.
bool is_linking_word(Text word);
// Those, and pronouns, auxiliary verbs and the like. The key is in lower case.
bool is_stop_word(Text key);
