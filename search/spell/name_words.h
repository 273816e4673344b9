// SECTION_NAME_WORDS is a bitset of the words that some person's name has.
#pragma once

#include "indexer/base/bitset.h"
#include "indexer/format/index.h"

// With an old index, only the later people are read.
void name_words_write(const Index *index, const Index *old, Buffer *out);

// True too if the index does not say.
static inline bool is_in_some_name(const Index *index, uint32_t word) {
  Text section = index->sections[SECTION_NAME_WORDS];
  return word / 64 >= section.size / sizeof(uint64_t) ||
         bitset_has((const uint64_t *)(const void *)section.data, word);
}
