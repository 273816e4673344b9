// A text as a list of folded words, which is how titles, names and venues are compared.
#pragma once

#include "indexer/text/fold.h"

typedef struct {
  Text key;  // a part of Words.joined
  Text span; // as it is written
  Text gap;  // what is written between the word before and this one
} Word;

typedef struct {
  const Word *items;
  size_t count;
  Text joined; // the keys, with nothing between them
} Words;

// "&" reads as "and", and a Greek letter as its name. The result lies in `arena`.
Words words_of(Text text, KeyKind kind, Arena *arena);
// The words from `first` up to `end`.
Words words_part(Words words, size_t first, size_t end);
// The text from the first word to the last.
Text words_span(Words words);

// Whether the key is in a list that has a space before and after each word: " a an the ".
bool key_is_among(Text key, const char *list);
bool words_have_any(Words words, const char *list);
bool words_have(Words words, Text key);
// Whether one of these bytes stands before the word.
bool word_follows(const Word *word, const char *signs);
// Whether a dash stands before the word. A hyphen, as in "fault-tolerant", is none.
bool word_follows_dash(const Word *word);
bool word_is_capitalized(const Word *word);
// Whether it is written with a capital after its first letter, like "SOSP" or "NeurIPS".
bool word_is_acronym(const Word *word);
// The year that the word is, as "2003" or "2003b" is; or 0.
unsigned word_year(const Word *word);
