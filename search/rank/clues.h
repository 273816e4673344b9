// A query as the nearest records are judged by it. Each of its words is a clue to the record that
// is meant, with a weight and one matcher.
#pragma once

#include "search/match/plan.h"

typedef struct {
  Text key;
  size_t first_slip;           // of its matcher's words; from here on they are other spellings
  float weight;                // Rarer words weigh more.
  bool starts_part, ends_part; // A full stop, a comma or the like stands before or after it.
  bool is_boilerplate;         // "Proc", "et al", "pp"...
  bool in_venue_part;          // It follows "Proceedings" or the like.
  bool is_firm; // It is of author: or venue:, so every doc that may be listed has it.
  unsigned year;
} Clue;

typedef struct {
  Clue items[MAX_QUERY_WORDS];
  size_t count;
  bool trusts_known_words; // Only a word that no record has may be a slip, which is quicker.
} Clues;

// Fills an empty plan with one matcher for each clue.
void clues_compile(const Query *query, Plan *plan, Clues *clues);
float word_weight(const Index *index, uint32_t records);

static inline size_t lowest_matcher(Matchers matchers) {
  return (uint64_t)matchers ? (size_t)__builtin_ctzll((uint64_t)matchers)
                            : 64 + (size_t)__builtin_ctzll((uint64_t)(matchers >> 64));
}
