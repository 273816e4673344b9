// What the index's titles say that acronyms stand for. SECTION_ACRONYMS is sorted lines of text:
//
//   gnn\t\t812                        titles have it as an acronym this often
//   gnn\tgraph neural networks\t37    and give it this meaning with so much weight
//
// It keeps every count, so that an update reads only the titles that came or went.
#pragma once

#include "indexer/format/index.h"

// Changes to the counts of that section's lines.
typedef struct {
  Catalog keys; // a line without its count
  Ids counts;
  Buffer key;
} AcronymCounts;

// `step` is 1 for a title that comes, and -1 for one that goes.
void acronym_counts_add(AcronymCounts *counts, Text title, int step);
// The same for the stored titles of these docs.
bool acronym_counts_read(AcronymCounts *counts, const Index *index, const uint64_t *docs, int step,
                         Error *error);
void acronym_counts_merge(AcronymCounts *counts, const AcronymCounts *more);
void acronym_counts_free(AcronymCounts *counts);

// Replaces `out` with the `old` section, changed by the counts.
void acronyms_write(Text old, const AcronymCounts *counts, Buffer *out);
// Writes SECTION_ACRONYM_LINES, which maps the hash of an acronym and a tab to its first line.
void acronyms_write_lines(Text acronyms, Buffer *out);

typedef struct {
  Text wording; // the index's
  uint32_t
      titles_needed; // Few titles give this meaning, so it holds only if so many have its words.
} Meaning;

typedef VECTOR(Meaning) Meanings;

// Fills an empty list with the usual meanings of a word as it was typed, such as "GNNs" or "lstm".
// A word in lower case has some only if titles mostly write it in capitals.
void acronyms_expand(const Index *index, Text typed, Meanings *meanings);
