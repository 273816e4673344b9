// What each word of the index means to the current query, so that a doc's row can be matched and
// scored without looking at any text.
#pragma once

#include "indexer/format/index.h"
#include "search/query/query.h"

// One bit for each matcher: each set of words that the query looks for.
typedef unsigned __int128 Matchers;
// One bit for each of the first 64 words that rank, in the query's order. Alternatives share one.
typedef uint64_t Units;

typedef struct {
  Matchers matchers;
  Units units;
  Units typed;   // The word has the very form that was typed.
  Units stemmed; // It only shares the typed word's stem.
  Units joined;  // It is two units written as one word.
  Scope shown;   // where it is highlighted
  bool is_filler;
} Marks;

// A prefix with too many words to mark them all. They are tested as they turn up.
typedef struct {
  Text prefix;
  Scope scope;
  Marks marks;
} WidePrefix;

typedef struct {
  const Index *index;
  uint16_t *slot_of_word; // 0 for most
  VECTOR(Marks) slots;
  Ids marked;
  VECTOR(uint16_t) successors; // room for marks_add
  VECTOR(WidePrefix) wide;
  // The first two letters of all of a word's keys, which decide for most words without reading
  // them. They are 0 until the word is first tested.
  struct {
    uint8_t first, second; // from 1 to 26, if they are plain
  } * letters_of_word;
  uint32_t wide_letters, wide_letters_in_names; // a bit for each that calls for a test
  Marks tested;                                 // of the last word that was
} WordMarks;

void marks_reset(WordMarks *marks, const Index *index);
void marks_add(WordMarks *marks, const uint32_t *words, size_t count, Marks added);
void marks_add_wide(WordMarks *marks, WidePrefix wide);
void marks_free(WordMarks *marks);

const Marks *marks_test_wide(WordMarks *marks, uint32_t word, Scope scope);

// Of a word that the index has. They are valid until the next call.
static inline const Marks *marks_of(WordMarks *marks, uint32_t word, Scope scope) {
  uint32_t letters = scope & SCOPE_NAME ? marks->wide_letters_in_names : marks->wide_letters;
  if (letters && letters >> marks->letters_of_word[word].first & 1)
    return marks_test_wide(marks, word, scope);
  return &marks->slots.items[marks->slot_of_word[word]];
}
