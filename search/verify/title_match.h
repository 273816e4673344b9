// A reference's title against a record's.
#pragma once

#include "search/verify/words.h"

typedef enum {
  TITLE_OTHER,
  TITLE_NEAR,      // A word or a few are changed, added or dropped.
  TITLE_EXTENDED,  // It has a subtitle that the record lacks.
  TITLE_CUT,       // A long title ends too early.
  TITLE_MISSPELT,  // A few letters differ.
  TITLE_SHORTENED, // It lacks the subtitle, or one has a remark such as "(extended abstract)".
  TITLE_SAME,      // but for letter case, accents, spaces and punctuation
} TitleMatch;

typedef struct {
  TitleMatch match;
  float likeness; // from 0 to 1
  bool is_sequel; // One has a number or a word such as "Correction" that the other lacks.
} TitleComparison;

TitleComparison title_compare(Words given, Words found);

static inline bool title_is_right(TitleMatch match) {
  return match >= TITLE_SHORTENED;
}
