// Finds the stored record that a new one is a version of.
#pragma once

#include "indexer/format/identifiers.h"
#include "indexer/format/store.h"
#include "indexer/write/likeness.h"

typedef struct {
  uint32_t doc;     // NO_ID if there is none
  uint8_t likeness; // a Likeness
  bool is_unchanged : 1;
  bool differs_only_in_key : 1;
  bool has_the_key : 1;      // the one that the new record would get
  bool key_is_contested : 1; // Another stored record may have that key.
  bool had_more : 1;         // than the new record has
} Predecessor;

// One thread's memory for that.
typedef struct {
  const Index *old;
  Store *store;
  Ids found, compared;
  Identifiers identifiers;
  Buffer packed;
} PredecessorFinder;

// The record must have its source and its first choice of key.
bool predecessor_find(PredecessorFinder *finder, Record *record, uint64_t digest,
                      Predecessor *found, Error *error);
void predecessor_finder_free(PredecessorFinder *finder);
