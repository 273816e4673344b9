// What a plan tells ranking. A unit is a word of the query that ranks; see marks.h.
#pragma once

#include "indexer/format/index.h"
#include "search/match/marks.h"

enum { MAX_UNITS = sizeof(Units) * 8 };

typedef struct {
  Units unit;
  unsigned first, last;
} RankedYears;

// Words side by side that an acronym stands for. Their marks have no units.
typedef struct {
  Units unit;
  size_t first, count; // matchers
} Expansion;

typedef struct {
  Units all, in_title, in_name, in_venue, in_text; // where they may stand
  Units may_be_in_names, usually_in_names;
  Units often_in_titles;           // of the latter, as "rust" is
  Units can_be_typed;              // The index has the typed form.
  Units before_comma;              // as in "Guo, Wenbo"
  uint32_t typed_forms[MAX_UNITS]; // each one's word + 1; 0 unless there is just one
  uint32_t records[MAX_UNITS];     // about how many have each
  uint32_t initials;               // a bit for each initial_of the first unit's words
  VECTOR(RankedYears) years;
  VECTOR(Expansion) expansions;
  const uint8_t *whole_venues; // the volumes of a venue: atom
} Ranking;

typedef struct Plan Plan;
typedef struct Matcher Matcher;

// Notes a word of the query, once the plan has its matcher. Alternatives share a unit.
void ranking_note_word(Plan *plan, const Query *query, const QueryWord *word,
                       const Matcher *matcher, Scope scope, Units unit);
// Notes another matcher that meets a unit: that of the words which only share its stem.
void ranking_note_stems(Plan *plan, const Matcher *matcher, Units unit);
void ranking_free(Ranking *ranking);
