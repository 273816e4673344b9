// The terms of a question, and a doc's BM25 score for them. A term is a word in all its forms.
#pragma once

#include "search/rank/clues.h"

enum { MAX_FEEDBACK_TERMS = 40 };

// Each term is the plan's matcher of the same number.
typedef struct {
  Plan *plan;
  float rarities[MAX_QUERY_WORDS];
  float asked[MAX_QUERY_WORDS];      // how much the question stresses each; 0 for one from feedback
  Matchers follows[MAX_QUERY_WORDS]; // the terms that come next after each in the question
} Terms;

// Fills zeroed terms and an empty plan. `clue_plan` has the clues' matchers.
void terms_of_question(Terms *terms, Plan *plan, const Clues *clues, const Plan *clue_plan);
// The term of a word of the index, which is added if there is room. NO_ID if there is none.
uint32_t terms_add_word(Terms *terms, uint32_t word);
// Whether a word asks for literature rather than says what about, such as "papers".
bool is_asking_word(Text key);

// All of a doc's words, the title's first.
typedef struct {
  Ids words;
  size_t title_words;
  float half; // see half_frequency
} Passage;

// BM25, with these weights of the terms besides their rarity.
float passage_score(const Terms *terms, const Passage *passage, const float *weights);
// The same for each two neighbours of the question, by how close they stand.
float passage_proximity(const Terms *terms, const Passage *passage);
