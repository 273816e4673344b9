// What the files that compile a query share.
#pragma once

#include "search/match/compile.h"
#include "search/spell/stems.h"

typedef struct {
  Resources *resources;
  const Index *index;
  const Query *query;
  Plan *plan;
  Spelling spelling;
  size_t next_unit;
  size_t reserved; // matchers that the words still to come need
  Stem *stems;     // of each word of a loose query
  Ids joined;      // the words that are the last plain word and the next in one
} Compiler;

static inline Units unit_bit(size_t unit) {
  return unit < 64 ? (Units)1 << unit : 0;
}

// Whether the plan has room for so many more matchers than the query's own words need.
static inline bool has_spare(const Compiler *compiler, size_t matchers) {
  return plan_has_room(compiler->plan, compiler->reserved + matchers);
}

// Where the words that match an item are highlighted.
static inline Scope shown_scope(const Compiler *compiler, const Item *item) {
  return item->negated || compiler->query->is_filter ? 0 : item->scope;
}

static inline bool ranks(const Compiler *compiler, const Item *item) {
  return item->kind == ITEM_WORDS && shown_scope(compiler, item) &&
         !(item->number.size && !item->whole_name);
}

// Adds an alternative to the plan's last clause.
void add_atom(Compiler *compiler, Atom atom);

// compile_words.c
// Adds the matcher of an item's word.
void add_word(Compiler *compiler, const Item *item, size_t position, Units unit);
// Adds an atom for each other thing that an item of one word can stand for.
void add_readings(Compiler *compiler, const Item *item, Units unit);

// compile_people.c
// Adds the atom of a pid:, person: or orcid: item.
void add_person(Compiler *compiler, const Item *item);
// Adds an atom for the people who have an item's words in another of their names, if there are any.
void add_other_names(Compiler *compiler, const Item *item);
