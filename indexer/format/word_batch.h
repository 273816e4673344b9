// The words of many docs in one array, for passes over much of an index. Gathering them together
// lets their cache misses overlap.
#pragma once

#include "indexer/format/bylines.h"

enum { WORD_BATCH_DOCS = 64 };

// Start with the first three members.
typedef struct {
  uint32_t next_doc, end_doc;
  const uint64_t *wanted;             // NULL for all docs between those
  Bylines some;                       // the docs
  size_t starts[WORD_BATCH_DOCS + 1]; // of each doc's words
  WordEnds ends[WORD_BATCH_DOCS];
  Ids words;
} WordBatch;

// Gathers the next few docs. False at their end. Without `wanted`, they are in one block of a
// bitset.
bool word_batch_next(const Index *index, WordBatch *batch);
void word_batch_free(WordBatch *batch);

// Asks for their entries in a table of words.
static inline void word_batch_prefetch(const WordBatch *batch, const void *table,
                                       size_t entry_size) {
  EACH (word, batch->words)
    prefetch((const char *)table + *word * entry_size);
}
