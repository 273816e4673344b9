// The order of hits: by points, importance, year and digest. It is total, so pages neither repeat
// nor lose a hit, and it never falls to a doc's number, so an index's history does not show.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/format/index.h"
#include "search/pubdex.h"

enum { MAX_POINTS = INT32_MAX, HIGH_DIGEST_BITS = 15, LOW_DIGEST_BITS = 37 };

// A doc's place in the order. Bit fields are listed from the lowest bits up, and pairs sort by key
// and then by value, so pairs_sort puts the best first.
typedef union {
  Pair pair;
  struct {
    uint64_t high_digest : HIGH_DIGEST_BITS, age : 8, importance_missed : 10, points_missed : 31;
    uint64_t doc : ID_BITS, is_demoted : 1, low_digest : LOW_DIGEST_BITS;
  };
} Ranked;

static inline uint32_t ranked_points(Ranked ranked) {
  return MAX_POINTS - (uint32_t)ranked.points_missed;
}

static inline void ranked_set_points(Ranked *ranked, uint32_t points) {
  ranked->points_missed = (MAX_POINTS - points) & MAX_POINTS;
}

// With no points, and ordered by its digest alone.
static inline Ranked ranked_by_digest(const Index *index, uint32_t doc) {
  uint64_t digest = index->digests[doc];
  return (Ranked){.points_missed = MAX_POINTS,
                  .high_digest = (uint32_t)(digest >> (64 - HIGH_DIGEST_BITS)) &
                                 ((1U << HIGH_DIGEST_BITS) - 1),
                  .low_digest = digest & ((UINT64_C(1) << LOW_DIGEST_BITS) - 1),
                  .doc = doc & (MAX_DOCS - 1)};
}

static inline Ranked ranked_of(const Index *index, uint32_t doc, uint32_t points) {
  Ranked ranked = ranked_by_digest(index, doc);
  ranked_set_points(&ranked, points);
  ranked.importance_missed = ~(unsigned)index->traits[doc].importance & MAX_IMPORTANCE;
  ranked.age = (uint8_t)~index->traits[doc].year;
  return ranked;
}

// For partial matches. Importance comes from the whole index, and a server that shows a part of it
// must list what an index of that part would. In its place, a published paper precedes its
// preprint, and a title with a short head the others.
static inline Ranked ranked_without_importance(const Index *index, uint32_t doc, uint32_t points) {
  RecordType type = volume_type(index_volume(index, doc));
  bool is_lesser = type == TYPE_INFORMAL || type == TYPE_REPORT || type == TYPE_WITHDRAWN ||
                   type == TYPE_PROCEEDINGS || type == TYPE_DATA;
  Ranked ranked = ranked_of(index, doc, points);
  ranked.importance_missed = (is_lesser * 2U + !index->traits[doc].head_words) & MAX_IMPORTANCE;
  return ranked;
}

static inline bool ranked_is_before(Ranked a, Ranked b) {
  return a.pair.key != b.pair.key ? a.pair.key < b.pair.key : a.pair.value < b.pair.value;
}

static inline uint32_t ranked_doc(Pair pair) {
  return (Ranked){pair}.doc;
}

static inline Hit ranked_hit(Pair pair) {
  enum { POINTS_PER_SCORE = 100 };
  return (Hit){ranked_doc(pair), (float)ranked_points((Ranked){pair}) / POINTS_PER_SCORE};
}
