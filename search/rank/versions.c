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

// Sets *is_cut unless the title is shorter than that.
static uint64_t hash_start(Text title, uint32_t doc, bool *is_cut) {
  const char *start = title.data, *end = start;
  size_t count = 0;
  for (; count < TELLING_WORDS && take_word(&title) != NO_ID; count++)
    end = title.data;
  *is_cut = count == TELLING_WORDS;
  return count ? text_hash(text_between(start, end), 0) : doc;
}

uint64_t title_start_hash(const Index *index, uint32_t doc) {
  return hash_start(index_row(index, doc).words, doc, &(bool){false});
}

uint64_t work_hash(const Index *index, uint32_t doc) {
  Row row = index_row(index, doc);
  bool is_cut;
  uint64_t hash = hash_start(row.words, doc, &is_cut);
  return is_cut ? hash + take_surname(index, &row.people) : hash;
}
