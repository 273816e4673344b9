#include "search/match/sieve.h"

#include "indexer/format/row.h"

uint8_t sieve_add(Sieve *sieve, const Ids *words, const Ids *next) {
  uint8_t bit = (uint8_t)(1U << sieve->atoms++ % 8);
  Buffer number = {0};
  EACH (word, *words) {
    number.count = 0;
    buffer_add_word(&number, *word);
    sieve->first[(uint8_t)(next ? LAST(number) : number.items[0])] |= bit;
    if (!next && number.count == 1)
      bit = 0;
    else if (!next)
      sieve->second[(uint8_t)number.items[1]] |= bit;
  }
  for (size_t i = 0; next && i < next->count; i++) {
    number.count = 0;
    buffer_add_word(&number, next->items[i]);
    sieve->second[(uint8_t)number.items[0]] |= bit;
  }
  buffer_free(&number);
  return bit;
}
