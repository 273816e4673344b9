#include "search/rank/versions.h"

#include "indexer/format/person.h"

// Versions often differ at the title's end, as by "(Extended Abstract)".
enum { TELLING_WORDS = 6 };

uint32_t take_surname(const Index *index, Text *people) {
  Text words = people->size ? person_words(index, take_person(people)) : NO_TEXT;
  uint32_t last = NO_ID;
  for (uint32_t word; (word = take_word(&words)) != NO_ID;)
    last = word;
  return last;
}

uint64_t work_hash(const Index *index, uint32_t doc) {
  Row row = index_row(index, doc);
  uint32_t words[TELLING_WORDS + 1];
  size_t count = 0;
  while (count < TELLING_WORDS && (words[count] = take_word(&row.words)) != NO_ID)
    count++;
  if (count == TELLING_WORDS)
    words[count++] = take_surname(index, &row.people);
  return text_hash((Text){(const char *)words, count * sizeof *words}, count ? 0 : doc);
}
