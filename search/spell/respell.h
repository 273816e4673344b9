// Which words of a query are taken for slips, and for slips of what.
#pragma once

#include "search/match/compile.h"

// Appends to a word's own `words` those that it may be a slip for. `key` is its plain key.
void variants_respelled(const Index *index, const QueryWord *word, size_t query_words,
                        Spelling spelling, Text key, Ids *words);
