// How common each word of the titles is, and when it was in vogue. A title whose words became
// popular only later was ahead of its time.
#pragma once

#include "indexer/format/row.h"

enum { MAX_YEARS_BEHIND = 10, MAX_YEARS_AHEAD = 20, COMMONNESS_STEPS = 8 };

typedef struct {
  uint8_t commonness; // the logarithm of how many titles have it, in steps
  uint8_t year;       // the mean of theirs, as in Traits; 0 if they are too few
} WordVogue;

typedef struct {
  WordVogue *words;
  uint32_t word_count;
  float usual_foresight[TRAIT_YEARS]; // of the titles of each year
} Vogue;

// The caller frees it.
Vogue vogue_measure(const Index *index);
void vogue_free(Vogue *vogue);

typedef struct {
  unsigned words;
  // Means over them.
  float foresight; // the years until the word's vogue, beyond what is usual in the title's year
  float commonness;
} TitleVogue;

ALWAYS_INLINE TitleVogue vogue_of_title(const Vogue *vogue, Text words, int year) {
  unsigned count = 0, commonness = 0;
  int ahead = 0;
  for (uint32_t word; (word = take_word(&words)) < vogue->word_count; count++) {
    WordVogue known = vogue->words[word];
    commonness += known.commonness;
    ahead += MIN(MAX(known.year - year, -MAX_YEARS_BEHIND), MAX_YEARS_AHEAD) * (known.year != 0);
  }
  float share = 1 / (float)MAX(count, 1);
  return (TitleVogue){count, year ? (float)ahead * share - vogue->usual_foresight[year] : 0,
                      (float)commonness * share / COMMONNESS_STEPS};
}
