#include "search/match/tally.h"

#include "indexer/base/threshold.h"
#include "search/match/prolific.h"
#include "search/match/same_people.h"

enum { BATCHES_A_LOOK = 32 };
// Between these counts of people, a sketch first rules out most. The upper one bounds the memory.
enum { MIN_SKETCHED = 1024, MAX_SKETCHED = 1500000 };

static void counter_reset(Counter *counter, size_t size) {
  if (!counter->counts) {
    counter->counts = allocate_table(size, sizeof *counter->counts);
    counter->seen = NEW(uint32_t, size + 1);
  }
  if (counter->seen_count > size / 16)
    memset(counter->counts, 0, size * sizeof *counter->counts);
  else
    for (size_t i = 0; i < counter->seen_count; i++)
      counter->counts[counter->seen[i]] = 0;
  counter->seen_count = 0;
}

// Without a branch, since whether an id is new cannot be predicted.
static inline void counter_add(Counter *counter, uint32_t id, uint32_t count) {
  counter->seen[counter->seen_count] = id;
  counter->seen_count += !counter->counts[id];
  counter->counts[id] += count;
}

static void count_people(Tally *tally, const Ids *people) {
  enum { AHEAD = 24 };
  Counter counter = tally->people;
  for (size_t i = 0; i < people->count; i++) {
    if (i + AHEAD < people->count)
      prefetch(&counter.counts[people->items[i + AHEAD]]);
    if (people->items[i] < tally->index->people.count)
      counter_add(&counter, people->items[i], 1);
  }
  tally->people = counter;
}

// With `lists_seen` false, list_seen must follow.
static void count_volumes(Tally *tally, const uint32_t *docs, size_t count, bool lists_seen) {
  uint32_t volumes[BYLINE_DOCS];
  Counter counter = tally->volumes;
  for (size_t i = 0; i < count; i++)
    volumes[i] = index_volume_id(tally->index, docs[i]);
  for (size_t i = 0; lists_seen && i < count; i++)
    counter_add(&counter, volumes[i], 1);
  for (size_t i = 0; !lists_seen && i < count; i++)
    counter.counts[volumes[i]]++;
  tally->volumes = counter;
}

static void list_seen(Counter *counter, size_t size) {
  size_t count = 0;
  for (uint32_t id = 0; id < size; id++) {
    counter->seen[count] = id;
    count += counter->counts[id] != 0;
  }
  counter->seen_count = count;
}

static void count_venues(Tally *tally) {
  const Index *index = tally->index;
  counter_reset(&tally->venues, index->venues.count);
  for (size_t i = 0; i < tally->volumes.seen_count; i++) {
    uint32_t volume = tally->volumes.seen[i], venue = index->volumes.items[volume].venue;
    if (venue < index->venues.count)
      counter_add(&tally->venues, venue, tally->volumes.counts[volume]);
  }
}

void tally_all_volumes(Tally *tally) {
  const Index *index = tally->index;
  counter_reset(&tally->volumes, index->volumes.count);
  // `left` keeps the sums of a damaged file from wrapping round to zero.
  for (uint32_t volume = 0, left = MAX_DOCS; volume < index->volumes.count; volume++) {
    uint32_t count = MIN(index->volume_counts[volume], left);
    left -= count;
    if (count)
      counter_add(&tally->volumes, volume, count);
  }
  count_venues(tally);
}

// Counts the volumes and venues. If there are no more people than `most_uncounted`, they are only
// listed.
static void read_docs(Tally *tally, const DocSet *docs, bool with_people, size_t most_uncounted) {
  const Index *index = tally->index;
  counter_reset(&tally->volumes, index->volumes.count);
  if (with_people)
    counter_reset(&tally->people, index->people.count);
  tally->uncounted.count = 0;
  bool is_sparse = docs->count < index->volumes.count / 4;
  Bylines *some = &tally->bylines;
  for (uint32_t next = 0, batches = 0;
       (some->count = doc_set_list(docs, &next, index->counts.docs, some->docs, BYLINE_DOCS));) {
    count_volumes(tally, some->docs, some->count, is_sparse);
    if (with_people) {
      bylines_read_leaders(index, some);
      RESERVE(tally->uncounted, some->people.count);
      memcpy(tally->uncounted.items + tally->uncounted.count, some->people.items,
             some->people.count * sizeof(uint32_t));
      tally->uncounted.count += some->people.count;
    }
    if (tally->uncounted.count > most_uncounted) {
      count_people(tally, &tally->uncounted);
      most_uncounted = tally->uncounted.count = 0;
    }
    if (++batches % BATCHES_A_LOOK == 0 && tally->deadline && deadline_has_passed(tally->deadline))
      break;
  }
  if (!is_sparse)
    list_seen(&tally->volumes, index->volumes.count);
  count_venues(tally);
}

void tally_count(Tally *tally, const DocSet *docs, bool with_people) {
  read_docs(tally, docs, with_people, 0);
}

void tally_offer(const Index *index, const List *names, Counted *top, size_t size, Counted value) {
  if (names == &index->people)
    commonest_offer_person(index, top, size, value);
  else
    commonest_offer(top, size, value, names);
}

// Ties go by name, and a name is two cache misses away.
static void offer_all(const Index *index, const Counter *counter, const Ids *ids, const List *names,
                      Counted *top, size_t values) {
  EACH (id, *ids)
    prefetch(&names->ends[*id]);
  EACH (id, *ids)
    prefetch(list_at(names, *id).data);
  EACH (id, *ids)
    if (counter->counts[*id] >= top[values - 1].count)
      tally_offer(index, names, top, values, (Counted){*id, counter->counts[*id]});
}

// Offers those that can be among the commonest by their counts. A second round is for when some of
// them have no name.
static void pick_commonest(const Index *index, const Counter *counter, const List *names,
                           Counted *top, size_t values) {
  Ids counts = {0}, ids = {0};
  RESERVE(counts, counter->seen_count);
  for (; counts.count < counter->seen_count; counts.count++)
    counts.items[counts.count] = counter->counts[counter->seen[counts.count]];
  memset(top, 0, values * sizeof *top);
  for (uint32_t least = nth_largest(&counts, values), end = UINT32_MAX; least < end;
       end = least, least = top[values - 1].count) {
    ids.count = 0;
    for (size_t i = 0; i < counts.count; i++)
      if (counts.items[i] >= least && counts.items[i] < end)
        PUSH(ids, counter->seen[i]);
    offer_all(index, counter, &ids, names, top, values);
  }
  free(counts.items);
  free(ids.items);
}

// Counts only those whom the sketch cannot rule out. If its guess was too high, the last place's
// count so far is a sure one.
static void pick_people(Tally *tally, Counted *top, size_t values) {
  const Index *index = tally->index;
  const Ids *people = &tally->uncounted;
  if (people->count < MAX(threshold(MIN_SKETCHED), 1)) {
    count_people(tally, people);
    pick_commonest(index, &tally->people, &index->people, top, values);
    return;
  }
  sketch_count(&tally->sketch, people);
  Ids hopeful = {0};
  for (uint32_t least = sketch_guess(&tally->sketch, people, values), end = UINT32_MAX; least < end;
       end = least, least = MAX(top[values - 1].count, 1)) {
    hopeful.count = 0;
    sketch_select(&tally->sketch, people, least, end, &hopeful);
    count_people(tally, &hopeful);
    pick_commonest(index, &tally->people, &index->people, top, values);
  }
  free(hopeful.items);
}

void tally_add_types_and_years(const Tally *tally, int step, Facets *facets) {
  for (size_t i = 0; i < tally->volumes.seen_count; i++) {
    const Volume *volume = &tally->index->volumes.items[tally->volumes.seen[i]];
    uint32_t records = tally->volumes.counts[tally->volumes.seen[i]] * (uint32_t)step;
    facets->types[volume_type(volume)] += records;
    if (volume->year >= FIRST_YEAR && volume->year <= LAST_YEAR)
      facets->years[volume->year - FIRST_YEAR] += records;
  }
}

void tally_summarize(Tally *tally, const DocSet *docs, bool with_people, size_t values,
                     Facets *facets) {
  *facets = (Facets){0};
  size_t most_uncounted = threshold(MAX_SKETCHED);
  read_docs(tally, docs, with_people, docs->count > most_uncounted / 3 ? 0 : most_uncounted);
  if (with_people)
    pick_people(tally, facets->authors, values);
  pick_commonest(tally->index, &tally->venues, &tally->index->venues, facets->venues, values);
  facets->most_of_other_authors = facets->authors[values - 1].count;
  facets->most_of_other_venues = facets->venues[values - 1].count;
  tally_add_types_and_years(tally, 1, facets);
}

const uint64_t *summary_docs(const Index *index, const Summary *summary) {
  return summary->set < index->dense_names.count ? index->dense_sets + summary->set * index->blocks
                                                 : index->visible;
}

// The smallest summarized set that has all these docs, and fewer others.
static const Summary *nearest_summary(const Index *index, const DocSet *docs) {
  const Summary *best = NULL;
  EACH (summary, index->summaries)
    if (summary->docs >= docs->count && summary->docs < (best ? best->docs : 2 * docs->count) &&
        doc_set_is_within(docs, summary_docs(index, summary)))
      best = summary;
  return best;
}

// False if a value that the summary lacks could be among the commonest.
static bool pick_remaining(const Index *index, const Counted *summarized, uint32_t most_of_others,
                           const Counter *lacking, const List *names, Counted *top) {
  for (size_t i = 0; i < SUMMARY_VALUES; i++) {
    Counted value = summarized[i];
    if (value.id < names->count && value.count > lacking->counts[value.id])
      tally_offer(index, names, top, FACET_VALUES,
                  (Counted){value.id, value.count - lacking->counts[value.id]});
  }
  return !most_of_others || top[FACET_VALUES - 1].count > most_of_others;
}

static bool subtract_from(Tally *tally, const Summary *summary, const DocSet *docs,
                          const DocSet *visible, bool with_people, Facets *facets) {
  const Index *index = tally->index;
  if (!tally->lacking.bits)
    tally->lacking = doc_set_new(docs->end);
  doc_set_clear(&tally->lacking);
  if (summary->docs > docs->count) {
    doc_set_add_common(&tally->lacking, visible, summary_docs(index, summary));
    doc_set_subtract(&tally->lacking, docs->bits);
  }
  tally_count(tally, &tally->lacking, with_people);
  *facets = (Facets){0};
  memcpy(facets->types, summary->facets.types, sizeof facets->types);
  memcpy(facets->years, summary->facets.years, sizeof facets->years);
  tally_add_types_and_years(tally, -1, facets);
  return pick_remaining(index, summary->facets.venues, summary->facets.most_of_other_venues,
                        &tally->venues, &index->venues, facets->venues) &&
         (!with_people ||
          pick_remaining(index, summary->facets.authors, summary->facets.most_of_other_authors,
                         &tally->people, &index->people, facets->authors));
}

void tally_facets(Tally *tally, const DocSet *docs, const DocSet *visible, bool with_people,
                  Facets *facets) {
  const Summary *summary = nearest_summary(tally->index, docs);
  Counted authors[FACET_VALUES] = {0};
  // Following a doc's chain takes a sixth of the time of reading its row.
  bool has_few_to_subtract = summary && (summary->docs - docs->count) * 6 < docs->count;
  bool has_authors =
      with_people && !has_few_to_subtract && prolific_pick(tally->index, docs, authors);
  with_people &= !has_authors;
  if (!summary || !subtract_from(tally, summary, docs, visible, with_people, facets))
    tally_summarize(tally, docs, with_people, FACET_VALUES, facets);
  if (has_authors)
    memcpy(facets->authors, authors, sizeof authors);
}

void tally_free(Tally *tally) {
  doc_set_free(&tally->lacking);
  bylines_free(&tally->bylines);
  free(tally->uncounted.items);
  free(tally->sketch.counters.items);
  Counter *counters[] = {&tally->people, &tally->volumes, &tally->venues};
  for (size_t i = 0; i < COUNT(counters); i++) {
    free(counters[i]->counts);
    free(counters[i]->seen);
    *counters[i] = (Counter){0};
  }
}
