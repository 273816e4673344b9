// A view of an index in which only some records are visible, and only they are counted. Every stage
// asks an index just that, so none needs to know that it has a view.
#pragma once

#include "indexer/format/index.h"

typedef struct {
  Index view; // It borrows all else from the whole index.
  uint64_t *visible;
  WordCount *word_counts;
  uint32_t *volume_counts;
  Buffer stems, acronyms, acronym_lines, same_people;
  VECTOR(Summary) summaries;
} Restriction;

// Takes NULL too.
void restriction_free(Restriction *restriction);
