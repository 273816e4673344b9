// Rules out most rows without decoding them. Wherever a phrase stands, one of a few bytes is
// followed by one of a few others: the end of a word's number by the start of the next's, or a lone
// word's first byte by its second.
#pragma once

#include "indexer/base/memory.h"

typedef struct {
  uint8_t first[256], second[256]; // a bit for each atom that the byte is such a one of
  unsigned atoms;
} Sieve;

// Returns the bit for two words in a row, or with `next` NULL for one word. It is 0 if they cannot
// be sifted.
uint8_t sieve_add(Sieve *sieve, const Ids *words, const Ids *next);

// The bits of the atoms that these words may have.
static inline uint8_t sieve_sift(const Sieve *sieve, Text words) {
  const uint8_t *bytes = (const uint8_t *)words.data;
  uint8_t passed = 0;
  for (size_t i = 1; i < words.size; i++)
    passed |= sieve->first[bytes[i - 1]] & sieve->second[bytes[i]];
  return passed;
}
