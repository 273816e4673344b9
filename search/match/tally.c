#include "search/match/tally.h"

#include "search/match/same_people.h"

enum { BATCH = 512, BATCHES_A_LOOK = 16 };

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

// The leader of a gathered person who may stand earlier in the same row too; then NO_ID. `starts`
// are those of the rows among the gathered.
static uint32_t leader_once(const Index *index, const Ids *gathered, size_t at,
                            const uint32_t *starts, size_t *row) {
  enum { MAX_COMPARED = 256 }; // A row can have thousands.
  while (starts[*row + 1] <= at)
    ++*row;
  uint32_t leader = person_leader(index, gathered->items[at] & ~PERSON_FLAGS);
  bool repeats = gathered->items[at] & PERSON_IS_REPEAT;
  for (size_t i = starts[*row]; i < at && (repeats || i < starts[*row] + MAX_COMPARED); i++)
    if (person_leader(index, gathered->items[i] & ~PERSON_FLAGS) == leader)
      return NO_ID;
  return leader;
}

// Gathers first and counts then, so that the cache misses of each step overlap.
static void count_people(Tally *tally, const uint32_t *docs, size_t count, Ids *gathered) {
  const Index *index = tally->index;
  uint32_t starts[BATCH + 1];
  gathered->count = 0;
  for (size_t i = 0; i < count; i++) {
    rows_prefetch(index, docs, i, count);
    starts[i] = (uint32_t)gathered->count;
    Text people = index_row(index, docs[i]).people;
    RESERVE(*gathered, people.size / sizeof(uint32_t) + 8);
    if (people.size && people.size <= 32 && text_end(index->rows.bytes) - people.data >= 32)
      memcpy(gathered->items + gathered->count, people.data, 32);
    else if (people.size)
      memcpy(gathered->items + gathered->count, people.data, people.size);
    gathered->count += people.size / sizeof(uint32_t);
  }
  starts[count] = (uint32_t)gathered->count;
  Counter counter = tally->people;
  const bool any_shared = index->sections[SECTION_SAME_PEOPLE].size;
  for (size_t i = 0, row = 0; i < gathered->count; i++) {
    uint32_t person = gathered->items[i] & ~PERSON_FLAGS;
    if (i + 24 < gathered->count)
      prefetch(&counter.counts[gathered->items[i + 24] & ~PERSON_FLAGS]);
    if (gathered->items[i] & PERSON_IS_REPEAT ||
        (any_shared && person_has_other_entries(index, person)))
      person = leader_once(index, gathered, i, starts, &row);
    if (person < index->people.count)
      counter_add(&counter, person, 1);
  }
  tally->people = counter;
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

void tally_count(Tally *tally, const DocSet *docs, bool with_people) {
  const Index *index = tally->index;
  counter_reset(&tally->volumes, index->volumes.count);
  if (with_people)
    counter_reset(&tally->people, index->people.count);
  uint32_t batch[BATCH], next = 0, batches = 0;
  Ids gathered = {0};
  for (size_t count; (count = doc_set_list(docs, &next, index->counts.docs, batch, BATCH));) {
    uint32_t volumes[BATCH];
    for (size_t i = 0; i < count; i++)
      volumes[i] = index_volume_id(index, batch[i]);
    for (size_t i = 0; i < count; i++)
      counter_add(&tally->volumes, volumes[i], 1);
    if (with_people)
      count_people(tally, batch, count, &gathered);
    if (++batches % BATCHES_A_LOOK == 0 && tally->deadline && deadline_has_passed(tally->deadline))
      break;
  }
  free(gathered.items);
  count_venues(tally);
}

void tally_offer(const Index *index, const List *names, Counted *top, size_t size, Counted value) {
  if (names == &index->people)
    commonest_offer_person(index, top, size, value);
  else
    commonest_offer(top, size, value, names);
}

static void pick_commonest(const Index *index, const Counter *counter, const List *names,
                           Counted *top, size_t values) {
  for (size_t i = 0; i < counter->seen_count; i++) {
    Counted value = {counter->seen[i], counter->counts[counter->seen[i]]};
    if (value.count >= top[values - 1].count)
      tally_offer(index, names, top, values, value);
  }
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
  tally_count(tally, docs, with_people);
  if (with_people)
    pick_commonest(tally->index, &tally->people, &tally->index->people, facets->authors, values);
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
  if (!summary || !subtract_from(tally, summary, docs, visible, with_people, facets))
    tally_summarize(tally, docs, with_people, FACET_VALUES, facets);
}

void tally_free(Tally *tally) {
  doc_set_free(&tally->lacking);
  Counter *counters[] = {&tally->people, &tally->volumes, &tally->venues};
  for (size_t i = 0; i < COUNT(counters); i++) {
    free(counters[i]->counts);
    free(counters[i]->seen);
    *counters[i] = (Counter){0};
  }
}
