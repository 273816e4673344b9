// A reference in running text. No style is assumed: the text is cut where it has a record's title,
// so that the authors stand before that, and the venue after it.
#pragma once

#include "search/verify/reference.h"
#include "search/verify/words.h"

typedef struct {
  Words words; // without the identifiers and web addresses
  Claim claim; // what shows without a record: identifiers, pages, and whether it is a web page
} RunningText;

// The result lies in `arena`, and borrows from the text.
RunningText running_text_of(Text text, Arena *arena);

typedef struct {
  Words before, title, after;
} Cut;

// Around the words that are most like this title.
Cut running_text_cut(const RunningText *text, Words title, Words names);
// So many words without punctuation are seldom a name.
enum { LONG_PHRASE = 4 };
// Where a title most likely stands, for a text that cites no known record.
Cut running_text_guess(const RunningText *text);
// What the text says if it is cut so. Of several years, it takes `year` if that is one.
Claim running_text_claim(const RunningText *text, Cut cut, unsigned year, Arena *arena);
// Some styles print a long dash for the authors of the previous reference. This puts them back.
Text running_text_with_authors(Text text, Text previous, Arena *arena);
// Whether a title may start with this word, or end before it.
bool word_starts_phrase(const Word *word);
