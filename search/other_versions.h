// The other records of one work: its preprint, its conference paper, its journal article.
#pragma once

#include "search/pubdex.h"

// Appends those that meet the filters to `versions`, the oldest first.
bool other_versions_find(Searcher *searcher, uint32_t doc, const Texts *filters, Hits *versions,
                         Error *error);
