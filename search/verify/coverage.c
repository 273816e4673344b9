#include "search/verify/coverage.h"

enum { MOST_PROCEEDINGS = 8, LONGEST_ACRONYM = 12 };

// Bits that pass over most of the venues before any words are compared.
typedef struct {
  uint64_t starts;  // for the first two letters of each subject
  uint64_t letters; // of an acronym, or the initials that would be in one
} VenueBits;

typedef struct {
  Text label;
  uint64_t group; // its volumes' key in Coverage.volumes
  Venue venue;
  VenueBits bits;
  uint64_t stream_start;
} KnownVenue;

struct Coverage {
  Resources *resources;
  bool has_volumes, has_venues, has_proceedings;
  Pairs volumes;     // those with records, by stream and then by venue
  Pairs registrants; // by registrant and then by stream
  Pairs proceedings; // stream -> doc
  size_t dois;
  VECTOR(KnownVenue) venues;
  Arena arena;
};

Coverage *coverage_new(Resources *resources) {
  Coverage *coverage = NEW(Coverage, 1);
  coverage->resources = resources;
  return coverage;
}

void coverage_free(Coverage *coverage) {
  free(coverage->volumes.items);
  free(coverage->registrants.items);
  free(coverage->proceedings.items);
  free(coverage->venues.items);
  arena_free(&coverage->arena);
  free(coverage);
}

static uint64_t sort_key(uint32_t high, uint32_t low) {
  return (uint64_t)high << 32 | low;
}

static uint32_t stream_of(const Index *index, const Volume *volume) {
  return volume_label_id(index, volume, FIELD_STREAM);
}

static size_t first_from(const Pairs *pairs, uint64_t key) {
  return pairs_lower_bound(pairs->items, pairs->count, key);
}

static void list_volumes(Coverage *coverage) {
  if (coverage->has_volumes)
    return;
  const Index *index = coverage->resources->index;
  for (size_t i = 0; i < index->volumes.count; i++) {
    const Volume *volume = &index->volumes.items[i];
    if (!index->volume_counts[i])
      continue;
    PUSH(coverage->volumes, (Pair){sort_key(stream_of(index, volume), volume->venue), i});
    if (volume->doi_registrant) {
      PUSH(coverage->registrants,
           (Pair){sort_key(volume->doi_registrant, stream_of(index, volume))});
      coverage->dois += index->volume_counts[i];
    }
  }
  pairs_sort(coverage->volumes.items, coverage->volumes.count);
  pairs_sort(coverage->registrants.items, coverage->registrants.count);
  coverage->has_volumes = true;
}

static uint64_t start_bit(Text key) {
  return UINT64_C(1) << ((unsigned)(uint8_t)text_at(key, 0) * 11 + (uint8_t)text_at(key, 1)) % 64;
}

static uint64_t letter_bit(char letter) {
  return UINT64_C(1) << (uint8_t)letter % 64;
}

static void list_venues(Coverage *coverage) {
  if (coverage->has_venues)
    return;
  const Index *index = coverage->resources->index;
  list_volumes(coverage);
  const Pairs *volumes = &coverage->volumes;
  for (size_t at = 0; at < volumes->count; at += pairs_run(volumes->items, volumes->count, at)) {
    const Volume *volume = &index->volumes.items[volumes->items[at].value];
    KnownVenue known = {list_key(&index->venues, volume->venue), volumes->items[at].key};
    known.venue = venue_of(known.label, volume_label(index, volume, FIELD_STREAM),
                           volume_type(volume) == TYPE_ARTICLE, &coverage->arena);
    Text joined = known.venue.name.joined;
    EACH (term, known.venue.name)
      known.bits.starts |= term->role == ROLE_SUBJECT ? start_bit(term->key) : 0;
    for (size_t i = 0; i < joined.size && joined.size <= LONGEST_ACRONYM; i++)
      known.bits.letters |= letter_bit(joined.data[i]);
    known.stream_start = start_bit(known.venue.stream);
    if (joined.size)
      PUSH(coverage->venues, known);
  }
  coverage->has_venues = true;
}

// An acronym has the initials of at least the first two subjects of a name.
static VenueBits bits_of(VenueName name) {
  VenueBits bits = {0};
  size_t subjects = 0;
  EACH (term, name) {
    bits.starts |= start_bit(term->key);
    if (term->role == ROLE_SUBJECT && subjects++ < 2)
      bits.letters |= term->is_acronym ? UINT64_MAX : letter_bit(*term->key.data);
  }
  bits.letters = subjects ? bits.letters : UINT64_MAX;
  return bits;
}

// A stream goes on when its venue changes its name, so all of its volumes count.
static Covered count_volumes(const Coverage *coverage, const KnownVenue *known, unsigned year) {
  const Index *index = coverage->resources->index;
  uint64_t mask = known->venue.stream.size ? sort_key(UINT32_MAX, 0) : UINT64_MAX;
  Covered covered = {known->label, 0, LAST_YEAR, 0};
  for (size_t at = first_from(&coverage->volumes, known->group & mask);
       at < coverage->volumes.count && !((coverage->volumes.items[at].key ^ known->group) & mask);
       at++) {
    size_t number = coverage->volumes.items[at].value;
    unsigned its_year = index->volumes.items[number].year;
    covered.records += its_year == year ? index->volume_counts[number] : 0;
    covered.first_year = its_year ? MIN(covered.first_year, its_year) : covered.first_year;
    covered.last_year = MAX(covered.last_year, its_year);
  }
  return covered;
}

static bool names_stream(VenueName given, Text stream) {
  EACH (term, given)
    if ((term->is_acronym || given.count == 1) && term->role == ROLE_SUBJECT &&
        text_equal(term->key, stream))
      return true;
  return false;
}

Covered coverage_of(Coverage *coverage, VenueName venue, unsigned year) {
  list_venues(coverage);
  VenueBits bits = bits_of(venue);
  Covered best = {0};
  size_t best_size = 0;
  EACH (known, coverage->venues) {
    bool may_be_named =
        !(known->bits.starts & ~bits.starts) || !(bits.letters & ~known->bits.letters);
    bool is_named = may_be_named && venue_is_named(venue, &known->venue);
    if (!is_named &&
        !(known->stream_start & bits.starts && names_stream(venue, known->venue.stream)))
      continue;
    // The name with most subjects is the least likely to fit by chance.
    size_t size = 1 + is_named;
    EACH (term, known->venue.name)
      size += is_named && term->role == ROLE_SUBJECT;
    Covered covered = count_volumes(coverage, known, year);
    int order = COMPARE(size, best_size);
    order = order ? order : COMPARE(covered.records, best.records);
    order = order ? order : COMPARE(best.name.size, covered.name.size);
    if (order > 0 || (!order && text_compare(covered.name, best.name) < 0)) {
      best = covered;
      best_size = size;
    }
  }
  return best;
}

bool coverage_has_registrant(Coverage *coverage, uint32_t registrant) {
  list_volumes(coverage);
  size_t at = first_from(&coverage->registrants, sort_key(registrant, 0));
  return at < coverage->registrants.count &&
         coverage->registrants.items[at].key >> 32 == registrant;
}

bool coverage_stream_has_registrant(Coverage *coverage, uint32_t doc, uint32_t registrant) {
  const Index *index = coverage->resources->index;
  list_volumes(coverage);
  uint64_t key = sort_key(registrant, stream_of(index, index_volume(index, doc)));
  size_t at = first_from(&coverage->registrants, key);
  return at < coverage->registrants.count && coverage->registrants.items[at].key == key;
}

size_t coverage_dois(Coverage *coverage) {
  list_volumes(coverage);
  return coverage->dois;
}

static void list_proceedings(Coverage *coverage) {
  const Index *index = coverage->resources->index;
  uint64_t *volumes = NEW(uint64_t, bitset_blocks(index->volumes.count));
  for (size_t i = 0; i < index->volumes.count; i++)
    if (volume_type(&index->volumes.items[i]) == TYPE_PROCEEDINGS &&
        volume_label(index, &index->volumes.items[i], FIELD_STREAM).size)
      bitset_add(volumes, i);
  for (uint32_t doc = 0; doc < index->counts.docs; doc++)
    if (bitset_has(volumes, index_volume_id(index, doc)) && bitset_has(index->visible, doc))
      PUSH(coverage->proceedings, (Pair){stream_of(index, index_volume(index, doc)), doc});
  pairs_sort(coverage->proceedings.items, coverage->proceedings.count);
  free(volumes);
  coverage->has_proceedings = true;
}

void coverage_proceedings(Coverage *coverage, uint32_t doc, Ids *docs) {
  const Index *index = coverage->resources->index;
  if (!coverage->has_proceedings)
    list_proceedings(coverage);
  const Volume *volume = index_volume(index, doc);
  Pairs nearest = {0};
  for (size_t at = first_from(&coverage->proceedings, stream_of(index, volume));
       at < coverage->proceedings.count &&
       coverage->proceedings.items[at].key == stream_of(index, volume);
       at++) {
    uint32_t found = (uint32_t)coverage->proceedings.items[at].value;
    const Volume *other = index_volume(index, found);
    // A stream also has the workshops beside a conference.
    uint32_t years = (uint32_t)abs(other->year - volume->year) + (other->venue != volume->venue);
    PUSH(nearest, (Pair){sort_key(years, (uint32_t)index->digests[found]), found});
  }
  pairs_sort(nearest.items, nearest.count);
  docs->count = 0;
  for (size_t i = 0; i < MIN(nearest.count, MOST_PROCEEDINGS); i++)
    PUSH(*docs, (uint32_t)nearest.items[i].value);
  free(nearest.items);
}
