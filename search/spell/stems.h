// Word forms: "verified" stands for "verification" too. SECTION_STEMS maps the hash of a stem to
// the words that have it, so a query stems only its own words. A value is twice the word's number,
// plus 1 if anybody has that word in a name.
#pragma once

#include "indexer/format/lexicon.h"

// Writes that section. `old` is the index that this one is an update of, or NULL.
void stems_write(const Index *index, const Index *old, Buffer *out);
// A bitset of the words that have a common word's stem. The caller frees it.
uint64_t *stems_of_common_words(const Index *index);

typedef struct {
  Text key;
  bool exists;
  uint32_t hash;
} Stem;

// Sets the rest of each from its key, and asks for what finding their words will read.
void stems_prepare(const Index *index, Stem *stems, size_t count);
// Appends the words with this stem that `words` lacks. Stop words have none, and words
// that are mostly names are left out. Those that some name has go to `in_names` too, unless it is
// NULL.
void stems_find(const Index *index, const Stem *stem, Ids *words, Ids *in_names);
// Whether two keys differ only as British and American spelling do, or by a plural's "s".
bool is_same_word(Text key, Text other);
// Appends all forms of a word: with other accents, in the other number, or with the same stem.
void forms_of(const Index *index, Text form, Arena *arena, Ids *words);
