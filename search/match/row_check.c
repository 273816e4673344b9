#include "search/match/row_check.h"

#include "indexer/base/bitset.h"
#include "indexer/format/person.h"
#include "search/match/name_check.h"

enum { NAMES_AT_ONCE = 16 };

// A name is two cache misses away from its row. So once docs need their names, those of the next
// few are fetched together.
void row_check_start_among(RowCheck *check, const uint32_t *docs, size_t at, size_t count) {
  const Index *index = check->plan->index;
  rows_prefetch(index, docs, at, count);
  check->recent_names = (uint8_t)(check->recent_names << 1 | !!(check->read & SCOPE_NAME));
  if (at <= check->last_started)
    check->names_fetched = 0;
  check->last_started = at;
  if (at >= check->names_fetched && (check->recent_names & 3) == 3) {
    check->names_fetched = MIN(at + NAMES_AT_ONCE, count);
    people_prefetch_rows(index, docs + at, check->names_fetched - at);
  }
  row_check_start(check, docs[at]);
}

ALWAYS_INLINE Matchers find_in(RowCheck *check, Text *words, Scope part) {
  return phrases_find(&check->plan->phrases, &check->plan->marks, words, part);
}

static Matchers without_unfit(const RowCheck *check, uint32_t person, Matchers found) {
  Plan *plan = check->plan;
  EACH (atom, plan->atoms)
    if (atom->kind == ATOM_WORDS && found & plan->names_to_check & atom_bit(atom) &&
        !name_fits(plan, atom, person))
      found &= ~atom_bit(atom);
  return found;
}

static Matchers find_in_names(RowCheck *check) {
  Matchers all = 0;
  people_prefetch(check->plan->index, check->row.people);
  for (Text people = check->row.people; people.size;) {
    uint32_t person = take_person(&people);
    Text words = person_words(check->plan->index, person);
    Matchers found = find_in(check, &words, SCOPE_NAME);
    all |= found & check->plan->names_to_check ? without_unfit(check, person, found) : found;
  }
  return all;
}

// Says whether a part has yet to be read, and counts it as read.
static bool is_unread(RowCheck *check, Scope part) {
  bool unread = !(check->read & part);
  check->read |= part;
  return unread;
}

static bool holds_in_row(RowCheck *check, const Atom *atom) {
  Text words = check->row.words;
  if (atom->sieve_bit && !check->is_sifted) {
    check->sifted = sieve_sift(&check->plan->sieve, words);
    check->is_sifted = true;
  }
  if (atom->sieve_bit & ~check->sifted)
    return false;
  if (is_unread(check, SCOPE_TITLE)) {
    check->in_title = find_in(check, &words, SCOPE_TITLE);
    for (check->in_text = 0; words.size;)
      check->in_text |= find_in(check, &words, SCOPE_TEXT);
  }
  return ((atom->scope & SCOPE_TITLE ? check->in_title : 0) |
          (atom->scope & SCOPE_TEXT ? check->in_text : 0)) &
         atom_bit(atom);
}

static Matchers find_in_venue(RowCheck *check) {
  uint32_t doc = check->doc, volume = index_volume_id(check->plan->index, doc);
  if (bitset_has(check->plan->barren_venues, volume))
    return 0;
  Text words = index_venue_words(check->plan->index, doc);
  Matchers found = find_in(check, &words, SCOPE_VENUE);
  if (!found)
    bitset_add(check->plan->barren_venues, volume);
  return found;
}

// The cheapest parts go first.
static bool words_hold(RowCheck *check, const Atom *atom) {
  Matchers wanted = atom_bit(atom);
  if (atom->scope & (SCOPE_TITLE | SCOPE_TEXT) && holds_in_row(check, atom))
    return true;
  if (atom->scope & SCOPE_VENUE && is_unread(check, SCOPE_VENUE))
    check->in_venue = find_in_venue(check);
  if (atom->scope & SCOPE_VENUE && check->in_venue & wanted)
    return true;
  if (!(atom->scope & SCOPE_NAME) ||
      (atom->skips_names && !bitset_has(check->plan->index->odd_names, check->doc)))
    return false;
  if (is_unread(check, SCOPE_NAME))
    check->in_names = find_in_names(check);
  return check->in_names & wanted;
}

static bool has_name(const Index *index, uint32_t person, const Item *name) {
  if (!item_value_is(name, person_name(index, person)))
    return false;
  Arena arena = {0};
  bool fits = name->kind != ITEM_PERSON || !person_id(index, person, &arena).size;
  arena_free(&arena);
  return fits;
}

static bool has_person(const RowCheck *check, const Atom *atom) {
  for (Text people = check->row.people; people.size;) {
    uint32_t person = take_person(&people);
    if (atom->exact_name ? has_name(check->plan->index, person, atom->exact_name)
                         : ids_contain(&atom->people, person & ~PERSON_FLAGS))
      return true;
  }
  return false;
}

bool atom_holds(RowCheck *check, const Atom *atom) {
  switch (atom->kind) {
  case ATOM_WORDS:
    return words_hold(check, atom);
  case ATOM_PEOPLE:
    return has_person(check, atom);
  case ATOM_VOLUMES:
  case ATOM_YEARS:
    return atom_has_volume(check->plan->index, atom,
                           index_volume_id(check->plan->index, check->doc));
  default:
    return ids_contain(&atom->docs, check->doc);
  }
}

bool clause_holds(RowCheck *check, const Clause *clause) {
  for (size_t i = 0; i < clause->count; i++)
    if (atom_holds(check, &check->plan->atoms.items[clause->first + i]))
      return !clause->negated;
  return clause->negated;
}
