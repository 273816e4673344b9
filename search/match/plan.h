// A query, resolved against one index: every clause must hold; a clause holds if one of its atoms
// does; an atom of words holds where its matchers follow each other.
#pragma once

#include "indexer/format/lexicon.h"
#include "search/match/phrases.h"
#include "search/match/sieve.h"
#include "search/rank/units.h"

// What finding a matcher's docs takes.
typedef struct {
  uint64_t fixed;   // nanoseconds, however few docs are left to match
  uint32_t longest; // postings in its longest list, which can be skipped through
  uint32_t dense_sets;
} Price;

struct Matcher {
  Ids words;
  Text prefix;        // It also has every word with a key that starts so.
  Range range;        // those keys
  bool before_middle; // Middle names may follow it.
  bool is_initial;
  bool may_be_in_names; // If not, only the docs of index->odd_names can have it in a name.
  bool uses_tails;      // rather than the posting lists of its rare words
  bool is_unsure;       // The tails have other words' docs too.
  Text key;             // of the typed word, if it has one
  Ids in_names;         // For the other forms of a word, those that some name has too.
  size_t query_word;
  size_t first_respelled; // From here on, its words are guesses.
  uint64_t estimate;      // of its docs
  Price price;
};

typedef enum { ATOM_WORDS, ATOM_PEOPLE, ATOM_VOLUMES, ATOM_YEARS, ATOM_DOCS } AtomKind;

typedef struct {
  AtomKind kind;
  Scope scope;
  size_t first, count;  // matchers; for people, words of the name, which narrow the search
  Text number;          // a homonym number that the name must have
  size_t middle_names;  // matchers after the atom's own, which a name need not have
  size_t before_middle; // the matcher that they follow
  const Item *exact_name;
  size_t rarest; // of the matchers
  bool whole_name;
  bool skips_names;  // Only the docs of index->odd_names can have it in a name.
  uint8_t sieve_bit; // or 0
  Ids people;
  uint8_t *volumes; // not 0 for those that match
  unsigned first_year, last_year;
  Ids docs;
  uint64_t estimate;
} Atom;

static inline Matchers matcher_bit(size_t matcher) {
  return (Matchers)1 << matcher;
}

// The bit by which phrases_find tells of an atom of words.
static inline Matchers atom_bit(const Atom *atom) {
  return matcher_bit(atom->first + atom->count - 1);
}

static inline bool atom_is_of_volumes(const Atom *atom) {
  return atom->kind == ATOM_VOLUMES || atom->kind == ATOM_YEARS;
}

static inline bool atom_has_volume(const Index *index, const Atom *atom, uint32_t volume) {
  if (atom->kind == ATOM_VOLUMES)
    return atom->volumes[volume];
  return (index->volumes.items[volume].year >= atom->first_year) &
         (index->volumes.items[volume].year <= atom->last_year);
}

typedef struct {
  size_t first, count; // atoms
  bool negated;
  bool relaxable; // The nearest records need not meet it.
  uint64_t estimate;
  Text span; // in the query
} Clause;

typedef unsigned __int128 ClauseSet;
#define ALL_CLAUSES (~(ClauseSet)0)

static inline ClauseSet clause_bit(size_t clause) {
  return (ClauseSet)1 << clause;
}

struct Plan {
  const Index *index;
  VECTOR(Matcher) matchers;
  VECTOR(Atom) atoms;
  VECTOR(Clause) clauses;
  Ranking ranking;
  Phrases phrases;
  Sieve sieve;
  Matchers names_to_check; // the bits of the atoms that name_fits has a say in
  ClauseSet firm;          // those that are not relaxable
  ClauseSet conditions;    // those, and years and identifiers that stand among the words
  Matchers respelled;
  Texts expanded;          // what acronyms were taken to stand for
  uint64_t *barren_venues; // the volumes whose venue is known to have no phrase
  // For each first letter (its low five bits), a bit for each size of a word that a matcher has.
  uint32_t sizes_by_start[32];
  WordMarks marks;
  Arena arena;
};

Plan *plan_new(const Index *index);
// Empties it, and keeps its memory.
void plan_clear(Plan *plan);
// Takes NULL too.
void plan_free(Plan *plan);
// Takes a matcher with its words or prefix, prices it, and marks its words. Returns its number.
size_t plan_add_matcher(Plan *plan, Matcher matcher, Marks marks);

// False for most forms that no matcher has, which is much quicker than looking them up.
bool plan_may_match(const Plan *plan, Text form);
// Has phrases_find look for an atom's matchers.
void plan_add_phrase(Plan *plan, Atom *atom);

// Whether only docs that the query names by an identifier can match it, even in part.
bool plan_names_records(const Plan *plan);

static inline bool plan_has_room(const Plan *plan, size_t matchers) {
  return plan->matchers.count + matchers <= MAX_QUERY_WORDS;
}
