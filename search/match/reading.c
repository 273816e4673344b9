#include "search/match/reading.h"

#include "indexer/format/person.h"

// A name is two cache misses away from its row: the end of its entry, then the entry.
enum { ENDS_AHEAD = 5, NAMES_AHEAD = 2 };

void reading_start_among(Searcher *searcher, const uint32_t *docs, size_t at, size_t count) {
  const Index *index = searcher->index;
  Reading *reading = &searcher->reading;
  rows_prefetch(index, docs, at, count);
  reading->recent_names = (uint8_t)(reading->recent_names << 1 | !!(reading->read & SCOPE_NAME));
  if ((reading->recent_names & 3) == 3 && at + ENDS_AHEAD < count) {
    for (Text people = index_row(index, docs[at + ENDS_AHEAD]).people; people.size;)
      prefetch(&index->people.ends[take_person(&people) & ~PERSON_FLAGS]);
    people_prefetch(index, index_row(index, docs[at + NAMES_AHEAD]).people);
  }
  reading_start(searcher, docs[at]);
}

ALWAYS_INLINE Matchers find_in(Searcher *searcher, Text *words, Scope part) {
  return phrases_find(&searcher->plan.phrases, &searcher->plan.marks, words, part);
}

// A homonym number must be that of the name in which the phrase stands.
static Matchers without_other_numbers(const Searcher *searcher, uint32_t person, Matchers found) {
  EACH (atom, searcher->plan.atoms)
    if (atom->number.size && found & atom_bit(atom) &&
        !text_equal(name_number(person_name(searcher->index, person)), atom->number))
      found &= ~atom_bit(atom);
  return found;
}

static Matchers find_in_names(Searcher *searcher) {
  Matchers all = 0;
  people_prefetch(searcher->index, searcher->reading.row.people);
  for (Text people = searcher->reading.row.people; people.size;) {
    uint32_t person = take_person(&people);
    Text words = person_words(searcher->index, person);
    Matchers found = find_in(searcher, &words, SCOPE_NAME);
    all |= found & searcher->plan.numbered ? without_other_numbers(searcher, person, found) : found;
  }
  return all;
}

// Says whether a part has yet to be read, and counts it as read.
static bool is_unread(Reading *reading, Scope part) {
  bool unread = !(reading->read & part);
  reading->read |= part;
  return unread;
}

static bool holds_in_row(Searcher *searcher, const Atom *atom) {
  Reading *reading = &searcher->reading;
  Text words = reading->row.words;
  if (atom->sieve_bit && !reading->is_sifted) {
    reading->sifted = sieve_sift(&searcher->plan.sieve, words);
    reading->is_sifted = true;
  }
  if (atom->sieve_bit & ~reading->sifted)
    return false;
  if (is_unread(reading, SCOPE_TITLE)) {
    reading->in_title = find_in(searcher, &words, SCOPE_TITLE);
    for (reading->in_text = 0; words.size;)
      reading->in_text |= find_in(searcher, &words, SCOPE_TEXT);
  }
  return ((atom->scope & SCOPE_TITLE ? reading->in_title : 0) |
          (atom->scope & SCOPE_TEXT ? reading->in_text : 0)) &
         atom_bit(atom);
}

static Matchers find_in_venue(Searcher *searcher) {
  uint32_t doc = searcher->reading.doc, volume = index_volume_id(searcher->index, doc);
  if (bitset_has(searcher->plan.barren_venues, volume))
    return 0;
  Text words = index_venue_words(searcher->index, doc);
  Matchers found = find_in(searcher, &words, SCOPE_VENUE);
  if (!found)
    bitset_add(searcher->plan.barren_venues, volume);
  return found;
}

// The cheapest parts go first.
static bool words_hold(Searcher *searcher, const Atom *atom) {
  Reading *reading = &searcher->reading;
  Matchers wanted = atom_bit(atom);
  if (atom->scope & (SCOPE_TITLE | SCOPE_TEXT) && holds_in_row(searcher, atom))
    return true;
  if (atom->scope & SCOPE_VENUE && is_unread(reading, SCOPE_VENUE))
    reading->in_venue = find_in_venue(searcher);
  if (atom->scope & SCOPE_VENUE && reading->in_venue & wanted)
    return true;
  if (!(atom->scope & SCOPE_NAME) ||
      (atom->skips_names && !bitset_has(searcher->index->odd_names, reading->doc)))
    return false;
  if (is_unread(reading, SCOPE_NAME))
    reading->in_names = find_in_names(searcher);
  return reading->in_names & wanted;
}

static bool has_person(const Searcher *searcher, const Atom *atom) {
  for (Text people = searcher->reading.row.people; people.size;) {
    uint32_t person = take_person(&people);
    if (atom->exact_name.size
            ? query_value_is(atom->exact_name, person_name(searcher->index, person))
            : ids_contain(&atom->people, person & ~PERSON_FLAGS))
      return true;
  }
  return false;
}

bool atom_holds(Searcher *searcher, const Atom *atom) {
  switch (atom->kind) {
  case ATOM_WORDS:
    return words_hold(searcher, atom);
  case ATOM_PEOPLE:
    return has_person(searcher, atom);
  case ATOM_VOLUMES:
  case ATOM_YEARS:
    return atom_has_volume(searcher->index, atom,
                           index_volume_id(searcher->index, searcher->reading.doc));
  default:
    return searcher->reading.doc == atom->doc;
  }
}

bool clause_holds(Searcher *searcher, const Clause *clause) {
  for (size_t i = 0; i < clause->count; i++)
    if (atom_holds(searcher, &searcher->plan.atoms.items[clause->first + i]))
      return !clause->negated;
  return clause->negated;
}
