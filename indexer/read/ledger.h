// What became of each input's chunks, and whether that is good enough.
#pragma once

#include "indexer/read/inputs.h"
#include "indexer/read/rdf/chunk.h"

typedef struct {
  size_t file;
  Outcome outcome;
} LedgerEntry;

typedef VECTOR(LedgerEntry) Ledger; // in the order of the input

typedef struct {
  uint64_t skipped_lines;
  bool may_hide_records;
  Buffer notes; // for the user, a line each
} Review;

// Fails for an input that is cut off, is not RDF, or has too many bad lines.
bool ledger_review(const Ledger *ledger, const Inputs *inputs, bool strict, Review *review,
                   Error *error);
void ledger_free(Ledger *ledger);
