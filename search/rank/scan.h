// Finds the matches with the most points, reading as few rows as their bounds allow.
#pragma once

#include "search/match/resources.h"
#include "search/rank/best.h"
#include "search/rank/close_forms.h"
#include "search/rank/pool.h"
#include "search/rank/score.h"

typedef struct {
  Resources *resources;
  const DocSet *docs; // the matches, less those that have their place already
  Scorer scorer;
  Pool pool;
  CloseForms close;
} Scan;

// A match's points in all.
Score scan_score(Scan *scan, uint32_t doc);
// These offer `best` all the docs that could enter, or only those that are as typed, and settle it.
void scan_list(Scan *scan, const Ids *docs, bool only_as_typed, Best *best);
bool scan_matches(Scan *scan, bool only_as_typed, Best *best);
