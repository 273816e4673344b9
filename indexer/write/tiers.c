#include "indexer/write/tiers.h"

#include "indexer/base/bitset.h"
#include "indexer/format/row.h"
#include "indexer/write/importance.h"

#include <math.h>

// The share of the estimate that counts even in the smallest index.
static const float MIN_TRUST = 0.25F;
// What e times as many citations as expected are worth, in nats.
static const float CITATION_WEIGHT = 1.2F;

// In points. A preprint follows its published version, and a volume its papers.
static const int handicaps[TYPE_COUNT] = {
    [TYPE_INFORMAL] = 30,  [TYPE_REPORT] = 30,      [TYPE_DATA] = 30,
    [TYPE_REFERENCE] = 20, [TYPE_PROCEEDINGS] = 80, [TYPE_WITHDRAWN] = 240};
enum { ANONYMOUS_HANDICAP = 20 };

static int citation_points(uint32_t count) {
  return (int)(logf((float)count + 1) * CITATION_WEIGHT * POINTS_PER_NAT);
}

typedef struct {
  int estimate;  // over all docs
  int citations; // in points, over those with a count
} Means;

static Means find_means(const Index *index, const int16_t *estimates) {
  int64_t estimate = 0, citations = 0, counted = 0;
  EACH_BIT (doc, index->visible, index->counts.docs) {
    estimate += estimates[doc];
    if (index_citations(index, doc) != NO_ID) {
      citations += citation_points(index_citations(index, doc));
      counted++;
    }
  }
  return (Means){(int)(estimate / MAX(index->counts.records, 1)),
                 (int)(citations / MAX(counted, 1))};
}

// A doc without a count is taken to be cited as often as the others are on average.
static void write_importance(const Index *index, Traits *traits, uint32_t *histogram) {
  int16_t *estimates = NEW(int16_t, index->counts.docs);
  importance_estimate(index, estimates);
  Means means = find_means(index, estimates);
  float trust = MAX(importance_evidence(index->counts.records), MIN_TRUST);
  EACH_BIT (doc, index->visible, index->counts.docs) {
    int points = AVERAGE_IMPORTANCE + (int)((float)(estimates[doc] - means.estimate) * trust) -
                 handicaps[volume_type(index_volume(index, doc))] -
                 (index_row(index, doc).people.size ? 0 : ANONYMOUS_HANDICAP);
    if (index_citations(index, doc) != NO_ID)
      points += citation_points(index_citations(index, doc)) - means.citations;
    traits[doc].importance = (unsigned)MIN(MAX(points, 0), MAX_IMPORTANCE) & MAX_IMPORTANCE;
    histogram[traits[doc].importance]++;
  }
  free(estimates);
}

static TierLimits find_limits(const uint32_t *histogram, uint32_t records) {
  TierLimits limits;
  for (size_t tier = 0; tier < TIER_COUNT; tier++) {
    records /= TIER_SHARE;
    uint32_t least = MAX_IMPORTANCE + 1;
    for (uint32_t members = 0; least && members < records;)
      members += histogram[--least];
    limits.least[tier] = least;
  }
  return limits;
}

void tiers_make_room(Draft *draft) {
  draft_widen(draft, SECTION_TIERS,
              sizeof(TierLimits) + TIER_COUNT * draft->view.blocks * sizeof(uint64_t));
}

void tiers_write(const Draft *draft, const Index *index) {
  Traits *traits = (void *)draft->sections[SECTION_TRAITS].items;
  uint32_t histogram[MAX_IMPORTANCE + 1] = {0};
  write_importance(index, traits, histogram);
  TierLimits *limits = (void *)draft->sections[SECTION_TIERS].items;
  *limits = find_limits(histogram, index->counts.records);
  uint64_t *tiers = (uint64_t *)(void *)(limits + 1);
  // Each tier is a part of the one before.
  const uint64_t *wider = index->visible;
  for (size_t tier = 0; tier < TIER_COUNT; tier++) {
    uint64_t *members = tiers + tier * index->blocks;
    for (size_t block = 0; block < index->blocks; block++)
      for (uint64_t bits = wider[block]; bits; bits &= bits - 1) {
        unsigned bit = (unsigned)__builtin_ctzll(bits);
        members[block] |= (uint64_t)(traits[block * 64 + bit].importance >= limits->least[tier])
                          << bit;
      }
    wider = members;
  }
}
