// Counts the records that have each word.
#pragma once

#include "indexer/format/index.h"

// Adds `step` to the counts of each word of these docs, once a doc. With `notes_names`, it also
// sets `is_a_name` for each word that it meets in a name and not in the title.
void word_counts_add(const Index *index, const uint64_t *docs, int step, bool notes_names,
                     WordCount *counts);
