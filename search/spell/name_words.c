#include "search/spell/name_words.h"

#include "indexer/format/person.h"

void name_words_write(const Index *index, const Index *old, Buffer *out) {
  size_t size = bitset_blocks(index->words.count) * sizeof(uint64_t);
  Text kept = text_head(old ? old->sections[SECTION_NAME_WORDS] : NO_TEXT, size);
  buffer_add(out, kept);
  memset(buffer_extend(out, size - kept.size), 0, size - kept.size);
  uint64_t *bits = (void *)out->items;
  for (uint32_t person = old ? old->people.count : 0; person < index->people.count; person++) {
    Text words = person_words(index, person); // A homonym's entry has none of its own.
    for (uint32_t word; (word = take_word(&words)) < index->words.count;)
      bitset_add(bits, word);
  }
}
