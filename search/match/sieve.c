#include "search/match/sieve.h"

typedef struct {
  uint8_t first, second, last; // `second` is 0 if there is only one
} WordBytes;

// As buffer_add_word writes them.
static WordBytes bytes_of_word(uint32_t word) {
  uint32_t number = word + 1, second = number >> 7, last = number;
  while (last > 127)
    last >>= 7;
  return (WordBytes){(uint8_t)(second ? number | 128 : number),
                     (uint8_t)(second > 127 ? second | 128 : second), (uint8_t)last};
}

uint8_t sieve_add(Sieve *sieve, const Ids *words, const Ids *next) {
  uint8_t bit = (uint8_t)(1U << sieve->atoms++ % 8);
  EACH (word, *words) {
    WordBytes bytes = bytes_of_word(*word);
    sieve->first[next ? bytes.last : bytes.first] |= bit;
    if (!next && !bytes.second)
      bit = 0;
    else if (!next)
      sieve->second[bytes.second] |= bit;
  }
  for (size_t i = 0; next && i < next->count; i++)
    sieve->second[bytes_of_word(next->items[i]).first] |= bit;
  return bit;
}
