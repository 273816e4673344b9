// How common each word of the titles is, and when it was in vogue. A title whose words became
// popular only later was ahead of its time.
#pragma once

#include "indexer/format/row.h"

typedef struct {
  uint8_t commonness; // the logarithm of how many titles have it, in steps
  uint8_t year;       // the mean of theirs, as in Traits; 0 if they are too few
} WordVogue;

typedef struct {
  unsigned words;
  // Means over them.
  float foresight; // the years until the word's vogue, beyond what is usual in the title's year
  float commonness;
} TitleVogue;

typedef struct {
  WordVogue *words;
  float usual_foresight[TRAIT_YEARS]; // of the titles of each year
  Ids sample;                         // the docs that were measured
  TitleVogue *sampled;                // theirs, before the usual foresight is taken off
  size_t next_sampled;
} Vogue;

// The caller frees it.
Vogue vogue_measure(const Index *index);
// Call it for each visible doc in turn.
TitleVogue vogue_of_next_title(Vogue *vogue, const Index *index, uint32_t doc);
void vogue_free(Vogue *vogue);
