// What ranking knows of a doc without reading its row. docs/ranking.md says how it is used.
#pragma once

#include "indexer/base/text.h"

// Scores are whole numbers of points. With this many more, a hit is e times as likely to be wanted.
enum { POINTS_PER_NAT = 20 };
enum { AVERAGE_IMPORTANCE = 400, MAX_IMPORTANCE = 1023, MAX_HEAD_WORDS = 7, MAX_PAGES = 31 };
enum { TRAIT_YEARS = 256, YEAR_ZERO = 1900 };

// Every update estimates the importance anew. The rest comes from the record alone.
typedef struct {
  uint32_t year : 8;        // since YEAR_ZERO, at least 1; 0 if it is unknown
  uint32_t importance : 10; // in points
  uint32_t pages : 5;       // 0 if they are unknown
  // A title's head is what stands before its first colon or dash, or else all of it: "Spanner" in
  // "Spanner: A Database". This is 0 if it has more than MAX_HEAD_WORDS words.
  uint32_t head_words : 3;
  uint32_t initial : 5;  // of the title; see initial_of
  uint32_t has_text : 1; // an abstract or keywords
} Traits;

// Of a year that is known. Those before and after the range count as its first and last.
static inline unsigned traits_year(unsigned year) {
  return MIN(MAX(year, YEAR_ZERO + 1) - YEAR_ZERO, TRAIT_YEARS - 1);
}

// A number from 1 to 26 for a word that starts with a plain letter, else 0.
static inline unsigned initial_of(Text form) {
  return is_letter(text_at(form, 0)) ? *form.data & 31 : 0;
}

// Tier 0 is the most important quarter of the records, and each further tier a quarter of the last.
// SECTION_TIERS has this, and then a bitset of docs for each tier.
enum { TIER_COUNT = 6, TIER_SHARE = 4 };

typedef struct {
  uint32_t least[TIER_COUNT]; // A tier has all visible docs of at least this importance.
} TierLimits;

// From 0 to 1: how far an index of so many records can tell which of them matter.
float importance_evidence(uint32_t records);
