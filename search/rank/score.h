// How well a doc that has every word matches the query. docs/ranking.md has the points.
#pragma once

#include "search/match/row_check.h"
#include "search/rank/occurrence.h"

typedef struct {
  RowCheck check; // Start it on the doc to be scored.
  MarkReader reader;
  unsigned unit_count;
  uint32_t most_for_words, most_for_head; // the most points for words and pairs; for a title's head
  uint32_t initials, head_sizes; // a bit for each that a title with the query first can have
  float shares[MAX_UNITS];       // of the units, by their rarity; set when first needed
} Scorer;

typedef struct {
  uint32_t points;
  bool is_as_typed; // It has every word as typed, and neighbours in a title side by side.
} Score;

void scorer_start(Scorer *scorer, Plan *plan);
// Its points may be too low if they are below `needed`.
Score score_doc(Scorer *scorer, uint32_t needed);

// For a word in a title or a name.
enum { TYPED_POINTS = 300, OTHER_FORM_POINTS = 265, STEMMED_POINTS = 220 };

enum {
  TITLE_STARTS_POINTS = 15,
  MAX_FREQUENCY_POINTS = 100,
  NO_TEXT_POINTS = 60, // in their place, for a doc that has only a title
};

static inline uint32_t most_for_start(const Scorer *scorer, Traits traits) {
  return (scorer->initials >> traits.initial & 1) *
         (TITLE_STARTS_POINTS +
          (scorer->head_sizes >> traits.head_words & 1) * scorer->most_for_head);
}

// The most points that a doc with these traits can have.
static inline uint32_t score_bound(const Scorer *scorer, Traits traits) {
  return scorer->most_for_words + most_for_start(scorer, traits) +
         (traits.has_text ? MAX_FREQUENCY_POINTS : NO_TEXT_POINTS);
}

// The same for any doc.
uint32_t score_limit(const Scorer *scorer);
