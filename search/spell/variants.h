// The words of the index that a query's word stands for. Only words of visible records count.
#pragma once

#include "indexer/format/lexicon.h"

// Appends the words with this key that `words` lacks.
void variants_with_key(const Index *index, Text key, Ids *words);
// Appends the words that differ from a form only in accents and, if asked for, in number.
void variants_of(const Index *index, Text form, bool with_plurals, Arena *arena, Ids *words);
// Appends the words that a key may be a slip for.
void variants_misspelled(const Index *index, Text key, bool two_slips, Ids *words);
// The word that has exactly this form, or NO_ID.
uint32_t variants_exact(const Index *index, Text form, Arena *arena);
// Where titles write this key as two words, the length of the first; else 0. The more `records`
// have it as one word, the commoner its halves must be.
size_t variants_split(const Index *index, Text key, uint32_t records);

Text plain_key(Text form, Arena *arena);
WordCount count_of_words(const Index *index, const Ids *words);
static inline bool is_mostly_in_names(WordCount count) {
  return count.title_lead < 0;
}
// Appends the short words, such as "of", that people leave out when they type a title.
void variants_fillers(const Index *index, Ids *words);
