// A doc's row holds its people and its words as numbers, for phrases, ranking and facets: a varint
// count and 32 bits for each person, the title's words, a zero, and the words of the abstract and
// keywords. In rows, people and venues, a word is a varint of its number + 1.
#pragma once

#include "indexer/base/cpu.h"
#include "indexer/format/index.h"

// A homonym has the name of an earlier person, with another identifier or other details.
#define PERSON_IS_HOMONYM UINT32_C(0x80000000)
// The same name stands earlier in this row.
#define PERSON_IS_REPEAT UINT32_C(0x40000000)
#define PERSON_FLAGS (PERSON_IS_HOMONYM | PERSON_IS_REPEAT)

typedef struct {
  Text people, words;
} Row;

ALWAYS_INLINE Row index_row(const Index *index, uint32_t doc) {
  Text rest = list_at(&index->rows, doc);
  Text people = take_bytes(&rest, take_varint(&rest) * sizeof(uint32_t));
  return (Row){people, rest};
}

// Asks for both ends of a row or a name, since half of them reach into another cache line.
static inline void prefetch_entry(Text entry) {
  prefetch(entry.data);
  prefetch(text_end(entry));
}

// Asks for the rows that a loop over these docs will reach soon after `at`.
static inline void rows_prefetch(const Index *index, const uint32_t *docs, size_t at,
                                 size_t count) {
  enum { AHEAD = 12, FAR_AHEAD = 24 };
  for (size_t i = at ? at + FAR_AHEAD : 0; i <= at + FAR_AHEAD && i < count; i++) {
    prefetch(&index->rows.ends[docs[i]]);
    prefetch(&index->doc_volumes[docs[i]]);
  }
  for (size_t i = at ? at + AHEAD : 1; i <= at + AHEAD && i < count; i++) {
    const char *row = index->rows.bytes.data + list_offset(&index->rows, docs[i]);
    prefetch(row);
    prefetch(row + 32);
  }
}

// The next person, with the flags.
static inline uint32_t take_person(Text *people) {
  uint32_t person;
  take_into(people, &person, sizeof person);
  return person;
}

// The next word; NO_ID at the end of the title or the text.
ALWAYS_INLINE uint32_t take_word(Text *words) {
  uint32_t bytes;
  if (words->size < sizeof bytes)
    return (uint32_t)take_varint(words) - 1;
  // Without a branch on the length, which cannot be predicted. No word takes more than four bytes.
  memcpy(&bytes, words->data, sizeof bytes);
  unsigned last_bit = (unsigned)__builtin_ctz((~bytes & 0x808080) | 0x80000000);
  words->data += last_bit / 8 + 1;
  words->size -= last_bit / 8 + 1;
  bytes &= UINT32_MAX >> (31 - last_bit);
  return ((bytes & 0x7F) | (bytes >> 1 & 0x3F80) | (bytes >> 2 & 0x1FC000) |
          (bytes >> 3 & 0xFE00000)) -
         1;
}

static inline void buffer_add_word(Buffer *buffer, uint32_t word) {
  buffer_add_varint(buffer, (uint32_t)(word + 1));
}

static inline Text index_venue_words(const Index *index, uint32_t doc) {
  return list_payload(&index->venues, index_volume(index, doc)->venue);
}

// Where the title's words and the names' words end among a doc's.
typedef struct {
  size_t title, names;
} WordEnds;

// Replaces `words` with all of a doc's words, repeats included: the title's, the names', the rest.
WordEnds index_doc_words(const Index *index, uint32_t doc, Ids *words);
// Appends them.
WordEnds index_add_doc_words(const Index *index, uint32_t doc, Ids *words);
