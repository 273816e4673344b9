// The pool is the most important matches, some 128 of them. It stands for the topic: the earlier a
// member is among the others, the likelier it is the paper that they build on.
#pragma once

#include "search/rank/bands.h"

enum { POOL_DOCS = 128 };

typedef struct {
  Ids listed;                     // the members, and the rest of their bands
  Bands rest;                     // at the last of those
  uint32_t least_importance;      // of a member
  unsigned newest_year;           // as in Traits
  uint8_t earliness[TRAIT_YEARS]; // a member's points for its year
} Pool;

// Of a counted set. The caller frees `listed`.
void pool_fill(Pool *pool, const Index *index, const DocSet *matches, bool rewards_earliness);

static inline bool pool_has(const Pool *pool, Traits traits) {
  return traits.importance >= pool->least_importance;
}

// The points of a match that do not depend on where its words stand.
static inline uint32_t pool_points(const Pool *pool, Traits traits) {
  return traits.importance + (uint32_t)pool_has(pool, traits) * pool->earliness[traits.year];
}
