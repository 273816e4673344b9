// Rules out most rows for a phrase without decoding their words.
//
// A row is a string of word numbers, each of one to four bytes. If "fault" is the bytes 81 05 and
// "tolerance" is 93 02, then a row with the phrase has 05 followed by 93. For a single word, its
// own first two bytes serve. A row without such a pair of bytes cannot match; one with it may.
#pragma once

#include "indexer/base/memory.h"

typedef struct {
  // For each value of a byte, the phrases in whose pair it can be the first, or the second. Each
  // phrase has one of the eight bits, and the ninth shares the first's.
  uint8_t first[256], second[256];
  unsigned atoms;
} Sieve;

// Adds a phrase that starts with one of `words` and then one of `next`, which is NULL for a single
// word. Returns its bit, or 0 if it has no pair of bytes.
uint8_t sieve_add(Sieve *sieve, const Ids *words, const Ids *next);

// The bits of the phrases that these words may have.
static inline uint8_t sieve_sift(const Sieve *sieve, Text words) {
  const uint8_t *bytes = (const uint8_t *)words.data;
  uint8_t passed = 0;
  for (size_t i = 1; i < words.size; i++)
    passed |= sieve->first[bytes[i - 1]] & sieve->second[bytes[i]];
  return passed;
}
