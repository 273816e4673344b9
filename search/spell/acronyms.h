// What the index's titles say that acronyms stand for. SECTION_ACRONYMS is sorted lines of text:
//
//   gnn\t\t812                        titles have it as an acronym this often
//   gnn\tgraph neural networks\t37    and give it this meaning with so much weight
//
// It keeps every count, so that an update reads only the titles that came or went.
#pragma once

#include "indexer/format/index.h"

// Replaces `out` with the `old` section less the titles of the `hidden` docs, plus those of the
// `shown` ones. Either bitset may be NULL.
bool acronyms_write(const Index *index, Text old, const uint64_t *hidden, const uint64_t *shown,
                    Buffer *out, Error *error);

typedef struct {
  Text wording; // the index's
  uint32_t
      titles_needed; // Few titles give this meaning, so it holds only if so many have its words.
} Meaning;

typedef VECTOR(Meaning) Meanings;

// Fills an empty list with the usual meanings of a word as it was typed, such as "GNNs" or "lstm".
// A word in lower case has some only if titles mostly write it in capitals.
void acronyms_expand(const Index *index, Text typed, Meanings *meanings);
