// The versions of one work, such as a preprint, a conference paper and a journal article.
#pragma once

#include "indexer/format/index.h"

// Takes the next of a row's people, and gives the last word of the name, or NO_ID. Sources differ
// over the rest.
uint32_t take_surname(const Index *index, Text *people);
// Equal for docs that a list of hits would show as one title: those with the same short title, or
// with the same first author and the same start of a longer one.
uint64_t work_hash(const Index *index, uint32_t doc);
// Equal for those too, and for a few others. It is quicker, as it reads no name.
uint64_t title_start_hash(const Index *index, uint32_t doc);
