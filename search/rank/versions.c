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

// Each word has a byte at least, and only the end of a title is a zero.
uint64_t title_start_hash(const Index *index, uint32_t doc) {
  Text title = index_row(index, doc).words;
  uint64_t start = 0, is_within = 1;
  for (size_t i = 0; i < TELLING_WORDS; i++) {
    is_within &= text_at(title, i) != 0;
    start = start << 8 | (uint8_t)text_at(title, i) * is_within;
  }
  return (start ? start : doc) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
}

uint64_t work_hash(const Index *index, uint32_t doc) {
  Row row = index_row(index, doc);
  const char *start = row.words.data, *end = start;
  size_t count = 0;
  for (; count < TELLING_WORDS && take_word(&row.words) != NO_ID; count++)
    end = row.words.data;
  uint64_t hash = count ? text_hash(text_between(start, end), 0) : doc;
  return count == TELLING_WORDS ? hash + take_surname(index, &row.people) : hash;
}
