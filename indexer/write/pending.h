// The records that are to be written, packed in a scratch file.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/base/spill.h"
#include "indexer/format/index.h"

typedef struct {
  Spill spill;
  Pairs records; // pending_order -> place
} Pending;

// Sorting by this brings a venue's records together, so that each of Xapian's batches has fewer
// distinct terms, and makes the index the same in any order of statements.
uint64_t pending_order(const Record *record);
// Adds these docs of an index.
bool pending_add_stored(Pending *pending, const Index *index, const uint64_t *docs,
                        unsigned workers, Error *error);
// Passes the records from `start` to `end`, packed, in the order that is quickest to read.
bool pending_visit(const Pending *pending, size_t start, size_t end,
                   void (*visit)(void *context, Text packed), void *context, Error *error);
void pending_close(Pending *pending);
