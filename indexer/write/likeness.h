// Whether two records describe one publication. A DOI, an IRI or a citation key alone does not
// prove it: chapters carry their book's DOI, and two files may both have a "smith2020".
#pragma once

#include "indexer/format/record.h"

typedef enum {
  LIKENESS_DIFFERENT,
  LIKENESS_POSSIBLE, // an edit, if the input that had the one now has the other instead
  LIKENESS_LIKELY,   // an edit, unless one run has both
  LIKENESS_SAME,
} Likeness;

// Of two records of one source, which have their keys.
Likeness likeness_of(const Record *a, const Record *b);
// Twins are records of one work that are stored apart, but make one hit.
bool are_twins(const Record *a, const Record *b);
// Equal for titles that differ only in case, accents, spaces and punctuation.
uint64_t title_hash(Text title);
