// Where few matches have a word in a form close to the typed one, as with "learned" among all the
// "learning", the others' bounds can be lower, and ranking reads far fewer rows.
#pragma once

#include "search/match/resources.h"

typedef struct {
  DocSet *docs;   // NULL if nothing sets some matches apart. The caller returns it to the pool.
  uint32_t lead;  // The other matches have at least so many points less than the most.
  bool has_typed; // No other match is as typed.
} CloseForms;

// Of a counted set of the plan's matches.
bool close_forms_find(Resources *resources, Plan *plan, const DocSet *matches, CloseForms *close);
