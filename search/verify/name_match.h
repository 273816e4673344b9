// A reference's authors against a record's.
#pragma once

#include "search/verify/words.h"

typedef struct {
  Words plain, transcribed; // "muller" and "mueller"
} Name;

typedef ARRAY(Name) Names;

// Of a name such as "Ada Brandt", "A. Brandt" or "Brandt A". The result lies in `arena`.
Name name_of(Text text, Arena *arena);

typedef struct {
  size_t same;       // names of both lists
  size_t similar;    // with a misspelt family name, or another given name
  size_t invented;   // of the reference alone
  size_t dropped;    // of the record alone, unless "et al." stands for them
  bool out_of_order; // The names of both stand in another order.
  // The first name of each list that the other does not have as it is, or NULL.
  const Name *odd_given, *odd_found;
} NamesComparison;

// With `et_al`, the given list may end early.
NamesComparison names_compare(Names given, bool et_al, Names found, Arena *arena);
bool is_same_name(const Name *a, const Name *b);
// How many of these people's family names are among the words, or glued to one.
size_t names_mentioned(Names names, Words words);
