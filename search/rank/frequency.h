// BM25's measures: a word counts for more the rarer it is in the index, and the more often a doc
// has it for its length.
#pragma once

#include <math.h>
#include <stdint.h>

enum { TITLE_WORD_COUNTS_AS = 2 }; // so many words of an abstract

static inline float rarity(uint32_t records, uint64_t with_word) {
  return logf(((float)records + 1) / ((float)(with_word < records ? with_word : records) + 0.5F));
}

// The frequency at which a word has half its weight, in a doc of this length.
static inline float half_frequency(float length, float usual_length) {
  const float k1 = 1.2F, b = 0.6F;
  return k1 * (1 - b + b * length / usual_length);
}

// From 0 to 1.
static inline float saturation(float frequency, float half) {
  return frequency / (frequency + half);
}
