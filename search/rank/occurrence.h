// Where the query's units stand in a title, a name or another run of words.
#pragma once

#include "search/match/plan.h"

// Reads what the words of a row mean to the query. An acronym's expansion reads as one word.
typedef struct {
  Plan *plan;
  Matchers expansion_starts;
  Marks expansion;      // the last one that was read
  Units expanded;       // the units of all that were
  unsigned extra_words; // that those had after their first
} MarkReader;

MarkReader mark_reader(Plan *plan);
// If an expansion starts with a word that was just taken, takes the rest and gives its marks.
const Marks *take_expansion(MarkReader *reader, uint32_t first, Text *words, Scope scope);

// NULL at the end of the text or of a part of it. The marks are valid until the next call.
ALWAYS_INLINE const Marks *take_marks(MarkReader *reader, Text *words, Scope scope) {
  uint32_t word = take_word(words);
  if (word >= reader->plan->index->words.count)
    return NULL;
  const Marks *marks = marks_of(&reader->plan->marks, word, scope);
  if (scope == SCOPE_NAME || !(marks->matchers & reader->expansion_starts))
    return marks;
  Text rest = *words; // a copy, so that the caller's can stay in registers
  marks = take_expansion(reader, word, &rest, scope);
  *words = rest;
  return marks;
}

// In the masks of pairs, bit i stands for units i and i + 1.
typedef struct {
  Units found, unstemmed, typed;
  Units adjacent, past_fillers, near, near_turned, in_order, turned; // pairs
  Units typed_past_fillers; // both as typed, if the index has them so
  Units at_end;             // of the last word
  bool all_words_match;
} Occurrence;

// Takes the words up to the end of the text or of a part of it.
ALWAYS_INLINE Occurrence find_units(MarkReader *reader, Text *words, Scope scope, Units wanted) {
  Occurrence seen = {.all_words_match = true};
  Units last = 0, second_last = 0, third_last = 0, before_fillers = 0;
  Units typed_before_fillers = 0, never_typed = ~reader->plan->ranking.can_be_typed;
  Text rest = *words;
  for (const Marks *marked; (marked = take_marks(reader, &rest, scope));) {
    Units here = marked->units & wanted, follows = here >> 1, joined = marked->joined & here;
    seen.adjacent |= (last & follows) | (joined & joined >> 1);
    seen.past_fillers |= before_fillers & follows;
    before_fillers = here | (before_fillers & -(Units)marked->is_filler);
    Units typed = here & (marked->typed | never_typed);
    seen.typed_past_fillers |= (typed_before_fillers & typed >> 1) | (joined & joined >> 1);
    typed_before_fillers = typed | (typed_before_fillers & -(Units)marked->is_filler);
    seen.near |= (second_last | third_last) & follows;
    seen.near_turned |= (last | second_last | third_last) >> 1 & here;
    seen.in_order |= seen.found & follows;
    seen.turned |= seen.found >> 1 & here;
    seen.found |= here;
    seen.unstemmed |= here & ~marked->stemmed;
    seen.typed |= marked->typed & here;
    seen.at_end = marked->units;
    seen.all_words_match &= here != 0;
    third_last = second_last;
    second_last = last;
    last = here;
  }
  *words = rest;
  return seen;
}

// The same for all the parts of a text. It tells only of words and adjacent pairs.
Occurrence find_in_parts(MarkReader *reader, Text text, Scope scope, Units wanted);

typedef struct {
  Units found, typed, surnames;
  Units whole, whole_turned, part, part_turned; // pairs in a name that the query has whole, or not
} NameOccurrence;

NameOccurrence find_in_names(MarkReader *reader, Text people, Units wanted);

// How many of a title's first words are the query's units in order, or 0 if it starts otherwise.
unsigned find_at_start(MarkReader *reader, Text title, bool *is_whole_title);
