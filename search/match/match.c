#include "search/match/match.h"

#include "search/match/reading.h"

// Adds the candidates for which `holds` is true.
static bool add_if(Searcher *searcher, const DocSet *candidates, DocSet *out,
                   bool (*holds)(Searcher *, const void *), const void *condition) {
  uint32_t batch[DOC_BATCH], next = 0;
  for (size_t size; (size = doc_set_list(candidates, &next, candidates->end, batch, DOC_BATCH));) {
    for (size_t i = 0; i < size; i++) {
      reading_start_among(searcher, batch, i, size);
      doc_set_add_block(out, batch[i] / 64, (uint64_t)holds(searcher, condition) << batch[i] % 64);
    }
    if (!searcher_has_time(searcher))
      return false;
  }
  return true;
}

static bool holds_atom(Searcher *searcher, const void *atom) {
  return atom_holds(searcher, atom);
}

typedef struct {
  const Clause *clauses[MAX_QUERY_WORDS];
  size_t count;
} Clauses;

static bool holds_all(Searcher *searcher, const void *condition) {
  const Clauses *clauses = condition;
  for (size_t i = 0; i < clauses->count; i++)
    if (!clause_holds(searcher, clauses->clauses[i]))
      return false;
  return true;
}

static void add_by_volume(const Index *index, const Atom *atom, const DocSet *within, DocSet *out) {
  // For many docs, years are worth deciding once a volume too.
  uint8_t *decided = atom->kind == ATOM_YEARS && within->count > index->volumes.count
                         ? NEW(uint8_t, index->volumes.count)
                         : NULL;
  for (uint32_t volume = 0; decided && volume < index->volumes.count; volume++)
    decided[volume] = atom_has_volume(index, atom, volume);
  EACH_BIT (block, within->used, (uint32_t)index->blocks) {
    uint64_t found = 0;
    for (uint64_t bits = within->bits[block]; bits; bits &= bits - 1) {
      uint32_t volume = index_volume_id(index, block * 64 + (uint32_t)__builtin_ctzll(bits));
      bool matches = decided ? decided[volume] : atom_has_volume(index, atom, volume);
      found |= bits & -bits & -(uint64_t)matches;
    }
    doc_set_add_block(out, block, found);
  }
  free(decided);
}

// A word that may stand anywhere needs no look at the rows.
static bool is_settled_by_postings(const Atom *atom) {
  return atom->kind == ATOM_WORDS && atom->count == 1 && atom->scope == SCOPE_ANY;
}

static uint64_t cost_of_check(const Atom *atom) {
  return atom->scope & SCOPE_NAME && !atom->skips_names ? COST_NAME_CHECK : COST_CHECK;
}

// Narrows the candidates by each of the atom's words that is worth reading, the rarest first.
static bool narrow(Searcher *searcher, const Atom *atom, const DocSet **candidates) {
  Pair order[MAX_QUERY_WORDS];
  for (size_t i = 0; i < atom->count; i++)
    order[i] = (Pair){searcher->plan.matchers.items[atom->first + i].estimate, atom->first + i};
  pairs_sort(order, atom->count);
  for (size_t i = 0; i < atom->count; i++) {
    const Matcher *matcher = &searcher->plan.matchers.items[order[i].value];
    size_t count = (*candidates)->count;
    if (postings_cost(searcher->index, matcher, count) >= count * cost_of_check(atom))
      continue;
    DocSet *docs = searcher_empty_set(searcher, SET_MATCHER);
    if (!postings_add(&searcher->postings, matcher, *candidates, docs, docs, searcher->error))
      return false;
    *candidates = searcher_settle_set(searcher, SET_MATCHER, SET_ATOM);
  }
  return true;
}

// Adds the docs of `within` for which the atom holds.
static bool add_atom(Searcher *searcher, const Atom *atom, const DocSet *within, DocSet *out) {
  if (atom->kind == ATOM_DOC)
    doc_set_add_within(out, within, &atom->doc, 1);
  if (atom_is_of_volumes(atom) && atom->estimate)
    add_by_volume(searcher->index, atom, within, out);
  if (atom->kind == ATOM_DOC || atom_is_of_volumes(atom) || !atom->estimate)
    return true;
  if (!is_settled_by_postings(atom))
    return narrow(searcher, atom, &within) && add_if(searcher, within, out, holds_atom, atom);
  const Matcher *matcher = &searcher->plan.matchers.items[atom->first];
  DocSet *unsure = matcher->is_unsure ? searcher_empty_set(searcher, SET_ATOM) : NULL;
  return postings_add(&searcher->postings, matcher, within, out, unsure, searcher->error) &&
         (!unsure || !doc_set_subtract(unsure, out->bits) ||
          add_if(searcher, unsure, out, holds_atom, atom));
}

static uint64_t cost_as_set(const Searcher *searcher, const Clause *clause, size_t count) {
  const Index *index = searcher->index;
  uint64_t cost = 0;
  for (size_t i = 0; i < clause->count; i++) {
    const Atom *atom = &searcher->plan.atoms.items[clause->first + i];
    if (atom_is_of_volumes(atom))
      cost += count * COST_VOLUME;
    else if (atom->count)
      cost += postings_cost(index, &searcher->plan.matchers.items[atom->rarest], count);
    if (!atom_is_of_volumes(atom) && !is_settled_by_postings(atom))
      cost += MIN(atom->estimate, index->counts.docs) * count / (index->counts.docs + 1) *
              COST_CHECK / 2;
  }
  return cost;
}

static const DocSet *as_matches(Searcher *searcher, const DocSet *docs) {
  if (docs == &searcher->sets[SET_MATCHES])
    return docs;
  DocSet *matches = searcher_empty_set(searcher, SET_MATCHES);
  doc_set_add_common(matches, docs, docs->bits);
  matches->count = docs->count;
  return matches;
}

static bool apply_as_set(Searcher *searcher, const Clause *clause, const DocSet **within) {
  DocSet *docs = searcher_empty_set(searcher, SET_CLAUSE);
  for (size_t atom = 0; atom < clause->count; atom++)
    if (!add_atom(searcher, &searcher->plan.atoms.items[clause->first + atom], *within, docs) ||
        !searcher_has_time(searcher))
      return false;
  *within = clause->negated ? as_matches(searcher, *within)
                            : searcher_settle_set(searcher, SET_CLAUSE, SET_MATCHES);
  if (clause->negated)
    doc_set_subtract(&searcher->sets[SET_MATCHES], docs->bits);
  return true;
}

bool match_docs(Searcher *searcher, bool only_firm) {
  const Plan *plan = &searcher->plan;
  const DocSet *within = &searcher->visible;
  Pair order[MAX_QUERY_WORDS];
  for (size_t i = 0; i < plan->clauses.count; i++) {
    const Clause *clause = &plan->clauses.items[i];
    order[i] =
        (Pair){clause->negated
                   ? UINT64_MAX
                   : clause->estimate + cost_as_set(searcher, clause, within->count) / COST_CHECK,
               i};
  }
  pairs_sort(order, plan->clauses.count);
  Clauses unchecked;
  unchecked.count = 0;
  for (size_t i = 0; i < plan->clauses.count && within->count; i++) {
    const Clause *clause = &plan->clauses.items[order[i].value];
    if (only_firm && clause->relaxable)
      continue;
    if (cost_as_set(searcher, clause, within->count) >
        within->count * cost_of_check(&plan->atoms.items[clause->first]))
      unchecked.clauses[unchecked.count++] = clause;
    else if (!apply_as_set(searcher, clause, &within))
      return false;
  }
  if (!unchecked.count) {
    as_matches(searcher, within);
    return true;
  }
  bool checked =
      add_if(searcher, within, searcher_empty_set(searcher, SET_CLAUSE), holds_all, &unchecked);
  searcher_settle_set(searcher, SET_CLAUSE, SET_MATCHES);
  return checked;
}
