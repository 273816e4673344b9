#include "indexer/format/row.h"

#include "indexer/format/person.h"

ALWAYS_INLINE void add_words(const Index *index, Text *from, Ids *words) {
  RESERVE(*words, from->size);
  Text rest = *from;
  uint32_t *next = words->items + words->count;
  for (uint32_t word, limit = index->words.count; (word = take_word(&rest)) < limit;)
    *next++ = word;
  words->count = (size_t)(next - words->items);
  *from = rest;
}

PER_CPU WordEnds index_add_doc_words(const Index *index, uint32_t doc, Ids *words) {
  Row row = index_row(index, doc);
  add_words(index, &row.words, words);
  WordEnds ends = {.title = words->count};
  while (row.people.size) {
    Text name = person_words(index, take_person(&row.people));
    add_words(index, &name, words);
  }
  ends.names = words->count;
  while (row.words.size)
    add_words(index, &row.words, words);
  Text venue = index_venue_words(index, doc);
  add_words(index, &venue, words);
  return ends;
}

WordEnds index_doc_words(const Index *index, uint32_t doc, Ids *words) {
  people_prefetch(index, index_row(index, doc).people);
  words->count = 0;
  return index_add_doc_words(index, doc, words);
}
