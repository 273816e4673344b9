// The records that a reference may mean, each compared with it.
#pragma once

#include "search/verify/coverage.h"
#include "search/verify/evidence.h"

typedef struct {
  uint32_t doc;
  Record *record;
  Comparison comparison;
  bool is_doubtful; // The reference may as well cite a version that the index lacks.
  bool is_meant;
  const char *note; // why a difference is no fault
} Candidate;

typedef struct {
  Resources *resources;
  Coverage *coverage;
  const Citation *citation;
  Arena *arena;
  VECTOR(Candidate) list;
} Shortlist;

// Each adds those that are new. False if the index is damaged or the time is up.
bool shortlist_add_identified(Shortlist *shortlist);
bool shortlist_add_titled(Shortlist *shortlist, Text title);
// Those whose title is the citation's, or in running text any few phrases in a row.
bool shortlist_add_same_title(Shortlist *shortlist);
// Those that a search for its words finds first.
bool shortlist_add_nearest(Shortlist *shortlist);
// The one that is meant, or NULL. `is_tied` tells whether another fits as well.
const Candidate *shortlist_best(const Shortlist *shortlist, bool *is_tied);
void shortlist_free(Shortlist *shortlist);
