#include "indexer/write/importance.h"

#include "indexer/base/bitset.h"
#include "indexer/format/bylines.h"
#include "indexer/write/vogue.h"

#include <math.h>

// Weights, in nats. `python3 -m bench.fit_ranking` prints them.
static const float
    // Of the record itself.
    PAGES = 1.45F,
    TITLE_LENGTH = -2.14F, HAS_SUBTITLE = 0.61F, AUTHORS = 0.38F, FIRST_AUTHOR_RECORDS = 0.27F,
    FORESIGHT = 0.24F, COMMON_WORDS = 0.66F,
    // Of its venue, and of the means over that venue's records.
    VENUE_YEARS = 0.78F, VENUE_SIZE = 0.18F, VENUE_TITLE_LENGTH = -4.60F, VENUE_FORESIGHT = 0.97F,
    VENUE_NAMED_WORK = 1.09F, VENUE_SENIORITY = 0.87F,
    // Of the means over all that its authors wrote.
    AUTHOR_TITLE_LENGTH = -6.74F, AUTHOR_FORESIGHT = 0.48F, AUTHOR_NAMED_WORK = 2.62F,
    AUTHOR_VENUE_STANDING = 1.79F;

// A venue or a person counts as having this many average records besides their own.
enum { VENUE_SMOOTHING = 20, AUTHOR_SMOOTHING = 3 };
enum { USUAL_PAGES = 12, FEW_PAGES = 3, MANY_PAGES = 25, MANY_AUTHORS = 5, LONG_CAREER = 40 };
enum { LARGE_VENUE = 20000, MAX_LOGGED = 1023 };

typedef struct {
  uint16_t records; // up to MAX_LOGGED
  uint16_t first_year;
} Career;

typedef struct {
  int64_t merit, standing; // in points, summed over its records
  uint32_t records;
  uint64_t years[TRAIT_YEARS / 64];
} VenueSums;

// What a venue gives to each of its records, and to each of their authors.
typedef struct {
  int16_t to_record, to_author;
} VenuePoints;

typedef struct {
  const Index *index;
  int16_t *points;        // by doc
  int16_t *for_authors;   // by doc: what it says of its authors
  Career *careers;        // by person
  VenueSums *venues;      // with one more for a doc that has none
  VenuePoints *by_volume; // its venue's
  float logs[MAX_LOGGED + 1];
} Estimate;

static inline int16_t to_points(float nats) {
  return (int16_t)(nats * POINTS_PER_NAT);
}

static VenueSums *venue_of(const Estimate *estimate, const Volume *volume) {
  return &estimate->venues[MIN(volume->venue, estimate->index->venues.count)];
}

static void trace_careers(const Estimate *estimate) {
  const Index *index = estimate->index;
  Career *careers = estimate->careers;
  for (size_t i = 0; i <= index->people.count; i++)
    careers[i].first_year = UINT8_MAX;
  for (Bylines some = {0}; bylines_next(index, &some);) {
    bylines_prefetch(&some, careers, sizeof *careers);
    uint8_t years[BYLINE_DOCS];
    for (size_t i = 0; i < some.count; i++)
      years[i] = index->traits[some.docs[i]].year ? index->traits[some.docs[i]].year : UINT8_MAX;
    const uint32_t *people = some.people.items;
    const uint8_t *owners = some.owners.items;
    for (size_t i = 0, count = some.people.count; i < count; i++) {
      Career career = careers[people[i]];
      careers[people[i]] = (Career){(uint16_t)MIN(career.records + 1, MAX_LOGGED),
                                    MIN(career.first_year, years[owners[i]])};
    }
  }
}

// For each doc, the most records and the earliest year of any of its people.
static void find_longest_careers(const Career *careers, const Bylines *some, Career *longest) {
  for (size_t i = 0; i < some->count; i++)
    longest[i] = (Career){1, UINT8_MAX};
  const uint32_t *people = some->people.items;
  const uint8_t *owners = some->owners.items;
  for (size_t i = 0, count = some->people.count; i < count; i++) {
    Career career = careers[people[i]], *best = &longest[owners[i]];
    *best = (Career){MAX(best->records, career.records), MIN(best->first_year, career.first_year)};
  }
}

// Logarithms, but for `count`.
typedef struct {
  unsigned count;
  float first_records, most_records;
  float seniority; // the years since the first of them began to publish
} Byline;

static Byline read_byline(const Estimate *estimate, const Bylines *some, size_t place,
                          Career longest) {
  const float *logs = estimate->logs;
  unsigned count = bylines_size(some, place),
           year = estimate->index->traits[some->docs[place]].year,
           first = count ? estimate->careers[some->people.items[some->starts[place]]].records : 0;
  return (Byline){count, logs[first], logs[longest.records],
                  logs[1 + MIN(year - MIN(year, longest.first_year), LONG_CAREER)]};
}

// Gives a doc its own points, and notes what it says of its venue and its authors.
static void weigh_record(const Estimate *estimate, uint32_t doc, Byline byline, TitleVogue title) {
  const Index *index = estimate->index;
  const float *logs = estimate->logs;
  Traits traits = index->traits[doc];
  float length = logs[MIN(title.words + 2, MAX_LOGGED)];
  bool has_subtitle = traits.head_words && traits.head_words < title.words;
  float is_named = has_subtitle && traits.head_words == 1 ? 1 : 0; // as in "Spanner: ..."
  unsigned pages = traits.pages ? MIN(MAX(traits.pages, FEW_PAGES), MANY_PAGES) : USUAL_PAGES;

  estimate->points[doc] =
      to_points(PAGES * logs[pages] + TITLE_LENGTH * length + (has_subtitle ? HAS_SUBTITLE : 0) +
                AUTHORS * logs[MIN(byline.count, MANY_AUTHORS)] +
                FIRST_AUTHOR_RECORDS * byline.first_records + FORESIGHT * title.foresight +
                COMMON_WORDS * title.commonness);
  estimate->for_authors[doc] =
      to_points(AUTHOR_TITLE_LENGTH * length + AUTHOR_FORESIGHT * title.foresight +
                AUTHOR_NAMED_WORK * is_named);
  VenueSums *venue = venue_of(estimate, index_volume(index, doc));
  venue->merit += to_points(VENUE_TITLE_LENGTH * length + VENUE_FORESIGHT * title.foresight +
                            VENUE_NAMED_WORK * is_named + VENUE_SENIORITY * byline.seniority);
  venue->standing += to_points(AUTHOR_VENUE_STANDING * byline.most_records);
  venue->records++;
  bitset_add(venue->years, traits.year);
}

static void weigh_records(const Estimate *estimate) {
  Vogue vogue = vogue_measure(estimate->index);
  for (Bylines some = {0}; bylines_next(estimate->index, &some);) {
    bylines_prefetch(&some, estimate->careers, sizeof(Career));
    Career longest[BYLINE_DOCS];
    find_longest_careers(estimate->careers, &some, longest);
    for (size_t i = 0; i < some.count; i++)
      weigh_record(estimate, some.docs[i], read_byline(estimate, &some, i, longest[i]),
                   vogue_of_next_title(&vogue, estimate->index, some.docs[i]));
  }
  vogue_free(&vogue);
}

static int16_t smoothed_mean(int64_t sum, uint32_t count, int64_t average, int smoothing) {
  return (int16_t)((sum + average * smoothing) / ((int64_t)count + smoothing));
}

static void weigh_venues(const Estimate *estimate) {
  const Index *index = estimate->index;
  int64_t merit = 0, standing = 0;
  for (size_t i = 0; i <= index->venues.count; i++) {
    merit += estimate->venues[i].merit;
    standing += estimate->venues[i].standing;
  }
  merit /= index->counts.records;
  standing /= index->counts.records;
  for (size_t i = 0; i < index->volumes.count; i++) {
    const VenueSums *venue = venue_of(estimate, &index->volumes.items[i]);
    float reach = VENUE_YEARS * estimate->logs[bitset_count(venue->years, COUNT(venue->years))] +
                  VENUE_SIZE * logf((float)MIN(MAX(venue->records, 1), LARGE_VENUE));
    estimate->by_volume[i] =
        (VenuePoints){(int16_t)(to_points(reach) + smoothed_mean(venue->merit, venue->records,
                                                                 merit, VENUE_SMOOTHING)),
                      smoothed_mean(venue->standing, venue->records, standing, VENUE_SMOOTHING)};
  }
}

// The sum wraps round rather than overflow, which takes millions of records by one person.
typedef struct {
  uint32_t points, records;
} AuthorSum;

// Gives each person the mean of what their records say of them. The caller frees the table.
static int16_t *weigh_authors(const Estimate *estimate, int16_t *average) {
  const Index *index = estimate->index;
  AuthorSum *sums = allocate_table(index->people.count + 1, sizeof *sums);
  int64_t total = 0;
  for (Bylines some = {0}; bylines_next(index, &some);) {
    bylines_prefetch(&some, sums, sizeof *sums);
    int points[BYLINE_DOCS];
    for (size_t i = 0; i < some.count; i++)
      total += points[i] = estimate->for_authors[some.docs[i]] +
                           estimate->by_volume[index_volume_id(index, some.docs[i])].to_author;
    for (size_t i = 0; i < some.people.count; i++) {
      AuthorSum *sum = &sums[some.people.items[i]];
      *sum = (AuthorSum){sum->points + (uint32_t)points[some.owners.items[i]], sum->records + 1};
    }
  }
  *average = (int16_t)(total / index->counts.records);
  int16_t *means = allocate_table(index->people.count + 1, sizeof *means);
  for (size_t i = 0; i <= index->people.count; i++)
    means[i] = smoothed_mean((int32_t)sums[i].points, sums[i].records, *average, AUTHOR_SMOOTHING);
  free(sums);
  return means;
}

static void add_venues_and_authors(const Estimate *estimate) {
  const Index *index = estimate->index;
  int16_t average, *authors = weigh_authors(estimate, &average);
  for (Bylines some = {0}; bylines_next(index, &some);) {
    int64_t sums[BYLINE_DOCS] = {0};
    for (size_t i = 0; i < some.people.count; i++)
      sums[some.owners.items[i]] += authors[some.people.items[i]];
    for (size_t i = 0; i < some.count; i++) {
      uint32_t doc = some.docs[i];
      int count = (int)bylines_size(&some, i);
      estimate->points[doc] =
          (int16_t)(estimate->points[doc] + (count ? (int)sums[i] / count : average) +
                    estimate->by_volume[index_volume_id(index, doc)].to_record);
    }
  }
  free(authors);
}

void importance_estimate(const Index *index, int16_t *points) {
  if (!index->counts.records)
    return;
  Estimate estimate = {.index = index,
                       .for_authors = NEW(int16_t, index->counts.docs),
                       .careers = allocate_table(index->people.count + 1, sizeof(Career)),
                       .venues = NEW(VenueSums, index->venues.count + 1),
                       .by_volume = NEW(VenuePoints, index->volumes.count)};
  estimate.points = points;
  for (unsigned i = 1; i <= MAX_LOGGED; i++)
    estimate.logs[i] = logf((float)i);
  trace_careers(&estimate);
  weigh_records(&estimate);
  free(estimate.careers);
  weigh_venues(&estimate);
  add_venues_and_authors(&estimate);
  free(estimate.for_authors);
  free(estimate.venues);
  free(estimate.by_volume);
}
