#include "search/rank/pool.h"

#include <math.h>

// Weights, in nats, of how few members are earlier, and of how the topic grew after a year.
static const float EARLINESS = 0.82F, GROWTH = 0.86F;
enum { GROWTH_YEARS = 6, GROWTH_SMOOTHING = 2 };

static uint32_t find_least_importance(const Index *index, const Ids *docs) {
  if (docs->count <= POOL_DOCS)
    return 0;
  uint32_t counts[MAX_IMPORTANCE + 1] = {0}, least = 0;
  EACH (doc, *docs) {
    counts[index->traits[*doc].importance]++;
    least = MAX(least, (uint32_t)index->traits[*doc].importance);
  }
  for (size_t members = counts[least]; members < POOL_DOCS;)
    members += counts[--least];
  return least;
}

// `until` has the count of members up to each year. Half of the year's own count as earlier.
static float nats_for_year(const uint32_t *until, uint32_t members, unsigned year) {
  uint32_t before = until[year] - until[MAX(year, GROWTH_YEARS + 1) - GROWTH_YEARS - 1],
           after = until[MIN(year + GROWTH_YEARS, TRAIT_YEARS - 1)] - until[year];
  float earlier = (float)(until[year - 1] + until[year]) / 2;
  return EARLINESS * logf(((float)members + 1) / (earlier + 1)) +
         GROWTH * logf((float)(after + GROWTH_SMOOTHING) / (float)(before + GROWTH_SMOOTHING));
}

static void weigh_years(Pool *pool, const Index *index, float points_per_nat) {
  uint32_t until[TRAIT_YEARS] = {0};
  unsigned oldest = TRAIT_YEARS, newest = 0;
  EACH (doc, pool->listed) {
    Traits traits = index->traits[*doc];
    unsigned year = traits.year * (unsigned)pool_has(pool, traits);
    until[year]++;
    oldest = MIN(oldest, (year - 1) % TRAIT_YEARS + 1);
    newest = MAX(newest, year);
  }
  until[0] = 0; // It has counted the others.
  pool->newest_year = newest;
  if (points_per_nat <= 0 || oldest >= pool->newest_year)
    return;
  for (unsigned year = oldest; year < MIN(newest + GROWTH_YEARS + 1, TRAIT_YEARS); year++)
    until[year] += until[year - 1];
  for (unsigned year = oldest; year <= pool->newest_year; year++)
    if (until[year] > until[year - 1]) {
      float points = nats_for_year(until, until[newest], year) * points_per_nat;
      pool->earliness[year] = (uint8_t)MIN(MAX(points, 0), UINT8_MAX);
    }
}

void pool_fill(Pool *pool, const Index *index, const DocSet *matches, bool rewards_earliness) {
  *pool = (Pool){.rest = bands_start(index, matches, POOL_DOCS + POOL_DOCS / 4)};
  do
    bands_list(&pool->rest, SIZE_MAX, &pool->listed);
  while (pool->listed.count <= POOL_DOCS && bands_descend(&pool->rest));
  pool->least_importance = find_least_importance(index, &pool->listed);
  weigh_years(pool, index,
              rewards_earliness ? POINTS_PER_NAT * importance_evidence(index->counts.records) : 0);
}
