// Finds all of a query's phrases in one pass over some words. Each has a run of bits, one for each
// matcher, and a match moves up a bit with every word that continues it. One word is a phrase too.
#pragma once

#include "indexer/format/row.h"
#include "search/match/marks.h"

typedef struct {
  Matchers starts, inner; // the first matcher of a phrase that may start anywhere; the later ones
  Matchers ends;          // the last of each phrase
  Matchers whole_starts;  // the first of one that must be all of the words...
  Matchers whole_ends;    // ...and its last
  Matchers gaps;          // Middle names may follow them.
} Phrases;

// Takes the words up to the end of the text or of a part of it, and returns the last matcher of
// each phrase that they have.
ALWAYS_INLINE Matchers phrases_find(const Phrases *phrases, WordMarks *marks, Text *words,
                                    Scope scope) {
  const uint32_t known = marks->index->words.count;
  Matchers starts = phrases->starts | phrases->whole_starts, state = 0, found = 0;
  Text rest = *words;
  for (uint32_t word; (word = take_word(&rest)) < known; starts = phrases->starts) {
    Matchers waiting = scope == SCOPE_NAME ? state & phrases->gaps : 0;
    state = (((state << 1 & phrases->inner) | starts) & marks_of(marks, word, scope)->matchers) |
            waiting;
    found |= state;
  }
  *words = rest;
  return ((found & ~phrases->whole_ends) | state) & phrases->ends;
}
