// The words of an index, found by their keys. An entry of SECTION_WORDS has a word's form as its
// key and, unless the form is its only key, its distinct keys as the payload. SECTION_KEYS has
// `word * 4 + which key` in the order of the keys, and SECTION_KEY_SLOTS is a hash table of the
// first position of each key there. Later positions of a key have SAME_KEY.
#pragma once

#include "indexer/format/index.h"

#define SAME_KEY UINT32_C(0x80000000)

// Appends the payload of a word's entry.
void lexicon_word_payload(Text form, Buffer *out);
// Writes the two sections of keys for these words, which start with those of `old` unless that is
// NULL.
void lexicon_write_keys(const List *words, const Index *old, Buffer *keys, Buffer *slots);

static inline Text lexicon_form(const Index *index, uint32_t word) {
  return list_key(&index->words, word);
}
static inline bool lexicon_is_own_key(const Index *index, uint32_t word) {
  return !list_payload(&index->words, word).size;
}
Text lexicon_plain_key(const Index *index, uint32_t word);

static inline uint32_t lexicon_word_at(const Index *index, uint32_t position) {
  uint32_t word = (index->keys.items[position] & ~SAME_KEY) / 4;
  return word < index->words.count ? word : 0;
}
Text lexicon_key_at(const Index *index, uint32_t position);

// Whether one of the word's keys starts so.
bool lexicon_has_prefix(const Index *index, uint32_t word, Text prefix);
// These give positions in SECTION_KEYS.
Range lexicon_find(const Index *index, Text key);
Range lexicon_find_prefix(const Index *index, Text prefix);
// The same as lexicon_find for each key, but their cache misses overlap.
void lexicon_find_each(const Index *index, const Text *keys, size_t count, Range *ranges);
// Asks for what finding these keys will read. Each takes four cache misses in a row, and here those
// of different keys overlap.
void lexicon_prefetch(const Index *index, const Text *keys, size_t count);
// The summed counts of the words in a range.
WordCount lexicon_count(const Index *index, Range range);
