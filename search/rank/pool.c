#include "search/rank/pool.h"

#include <math.h>

// What e times fewer earlier members are worth, in nats.
static const float EARLINESS = 1.2F;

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

// Half of a year's other members count as earlier.
static void weigh_years(Pool *pool, const Index *index, float weight) {
  uint32_t counts[TRAIT_YEARS] = {0}, dated = 0;
  unsigned oldest = TRAIT_YEARS;
  EACH (doc, pool->listed) {
    Traits traits = index->traits[*doc];
    if (!traits.year || !pool_has(pool, traits))
      continue;
    counts[traits.year]++;
    dated++;
    oldest = MIN(oldest, (unsigned)traits.year);
    pool->newest_year = MAX(pool->newest_year, (unsigned)traits.year);
  }
  for (unsigned year = oldest, earlier = 0; weight > 0 && year <= pool->newest_year;
       earlier += counts[year++])
    if (counts[year]) {
      float place = (float)earlier + (float)counts[year] / 2;
      float points = weight * logf(((float)dated + 1) / (place + 1));
      pool->earliness[year] = (uint8_t)MIN(points, UINT8_MAX);
    }
}

void pool_fill(Pool *pool, const Index *index, const DocSet *matches, bool rewards_earliness) {
  *pool = (Pool){.rest = bands_start(index, matches, POOL_DOCS + POOL_DOCS / 4)};
  do
    bands_list(&pool->rest, SIZE_MAX, &pool->listed);
  while (pool->listed.count <= POOL_DOCS && bands_descend(&pool->rest));
  pool->least_importance = find_least_importance(index, &pool->listed);
  weigh_years(pool, index,
              rewards_earliness
                  ? EARLINESS * POINTS_PER_NAT * importance_evidence(index->counts.records)
                  : 0);
}
