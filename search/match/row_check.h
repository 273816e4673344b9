// Tests docs against a plan, one at a time, from their rows.
#pragma once

#include "search/match/plan.h"

// Set `plan` and zero the rest. Each part of the doc is read when it is first needed.
typedef struct {
  Plan *plan;
  Matchers in_title, in_text, in_venue, in_names; // the phrases that the doc has
  uint32_t doc;
  Row row;
  Scope read;
  bool is_sifted;
  uint8_t sifted;
  uint8_t recent_names; // a bit for each of the last docs: whether its names were read
  size_t last_started, names_fetched; // places in the docs of row_check_start_among
} RowCheck;

static inline void row_check_start(RowCheck *check, uint32_t doc) {
  check->doc = doc;
  check->row = index_row(check->plan->index, doc);
  check->read = 0;
  check->is_sifted = false;
}

// Starts on docs[at] in a loop over these docs, and asks for what the next ones need.
void row_check_start_among(RowCheck *check, const uint32_t *docs, size_t at, size_t count);

bool atom_holds(RowCheck *check, const Atom *atom);
// With its negation.
bool clause_holds(RowCheck *check, const Clause *clause);
