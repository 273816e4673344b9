#include "search/match/match.h"

#include "indexer/base/pairs.h"
#include "search/match/row_check.h"
#include "search/match/volume_docs.h"
#include "search/match/word_pairs.h"

// Adds the candidates for which `holds` is true.
static bool add_if(Resources *resources, Plan *plan, const DocSet *candidates, DocSet *out,
                   bool (*holds)(RowCheck *, const void *), const void *condition) {
  RowCheck check = {plan};
  uint32_t batch[DOC_BATCH], next = 0;
  for (size_t size; (size = doc_set_list(candidates, &next, candidates->end, batch, DOC_BATCH));) {
    for (size_t i = 0; i < size; i++) {
      row_check_start_among(&check, batch, i, size);
      doc_set_add_block(out, batch[i] / 64, (uint64_t)holds(&check, condition) << batch[i] % 64);
    }
    if (!has_time(resources))
      return false;
  }
  return true;
}

static bool holds_atom(RowCheck *check, const void *atom) {
  return atom_holds(check, atom);
}

typedef struct {
  const Clause *clauses[MAX_QUERY_WORDS];
  size_t count;
} ClauseList;

static bool holds_all(RowCheck *check, const void *condition) {
  const ClauseList *list = condition;
  for (size_t i = 0; i < list->count; i++)
    if (!clause_holds(check, list->clauses[i]))
      return false;
  return true;
}

// A word that may stand anywhere needs no look at the rows. If only names are ruled out, few do.
static bool is_settled_by_postings(const Atom *atom) {
  return atom->kind == ATOM_WORDS && atom->count == 1 &&
         (atom->scope == SCOPE_ANY || atom->scope == SCOPE_NOT_NAME);
}

static uint64_t cost_of_check(const Atom *atom) {
  return atom->scope & SCOPE_NAME && !atom->skips_names ? COST_NAME_CHECK : COST_CHECK;
}

// Narrows the candidates by each of the atom's words that is worth reading, the rarest first, and
// checks the rows of those that are left.
static bool add_by_rows(Resources *resources, Plan *plan, const Atom *atom, const DocSet *within,
                        DocSet *out) {
  Pair order[MAX_QUERY_WORDS];
  for (size_t i = 0; i < atom->count; i++)
    order[i] = (Pair){plan->matchers.items[atom->first + i].estimate, atom->first + i};
  pairs_sort(order, atom->count);
  DocSet *narrowed = NULL;
  bool good = word_pairs_match(resources, plan, atom, within, out, &narrowed);
  within = narrowed ? narrowed : within;
  for (size_t i = 0; good && i < atom->count; i++) {
    const Matcher *matcher = &plan->matchers.items[order[i].value];
    if (postings_cost(plan->index, matcher, within->count) >= within->count * cost_of_check(atom))
      continue;
    DocSet *docs = set_take(resources);
    good = postings_add(&resources->postings, matcher, within, docs, docs, resources->error);
    doc_set_count(docs);
    set_replace(resources, &narrowed, docs);
    within = docs;
  }
  good = good && add_if(resources, plan, within, out, holds_atom, atom);
  set_return(resources, narrowed);
  return good;
}

// For a word that some name has. If it seldom is one, only the docs of index->odd_names can have it
// there.
static bool add_outside_names(Resources *resources, Plan *plan, const Atom *atom, uint32_t word,
                              const DocSet *within, DocSet *out) {
  DocSet *found = set_take(resources);
  bool good =
      postings_add_words(&resources->postings, &(Ids){&word, 1}, within, found, resources->error);
  if (!index_word_count(plan->index, word).is_a_name) {
    DocSet *odd = set_take(resources);
    doc_set_add_common(odd, found, plan->index->odd_names);
    doc_set_subtract(found, plan->index->odd_names);
    doc_set_add_common(out, found, found->bits);
    set_replace(resources, &found, odd);
  }
  good = good && (!doc_set_subtract(found, out->bits) ||
                  add_if(resources, plan, found, out, holds_atom, atom));
  set_return(resources, found);
  return good;
}

static bool add_other_forms(Resources *resources, Plan *plan, const Atom *atom,
                            const DocSet *within, DocSet *out) {
  const Matcher *matcher = &plan->matchers.items[atom->first];
  Ids plain = {0};
  EACH (word, matcher->words)
    if (!ids_contain(&matcher->in_names, *word))
      PUSH(plain, *word);
  bool good = postings_add_words(&resources->postings, &plain, within, out, resources->error);
  free(plain.items);
  EACH (word, matcher->words)
    if (good && ids_contain(&matcher->in_names, *word))
      good = add_outside_names(resources, plan, atom, *word, within, out);
  return good;
}

static bool add_by_postings(Resources *resources, Plan *plan, const Atom *atom,
                            const DocSet *within, DocSet *out) {
  if (atom->scope != SCOPE_ANY)
    return add_other_forms(resources, plan, atom, within, out);
  const Matcher *matcher = &plan->matchers.items[atom->first];
  DocSet *unsure = matcher->is_unsure ? set_take(resources) : NULL;
  bool good = postings_add(&resources->postings, matcher, within, out, unsure, resources->error) &&
              (!unsure || !doc_set_subtract(unsure, out->bits) ||
               add_if(resources, plan, unsure, out, holds_atom, atom));
  set_return(resources, unsure);
  return good;
}

// Adds the docs of `within` for which the atom holds.
static bool add_atom(Resources *resources, Plan *plan, const Atom *atom, const DocSet *within,
                     DocSet *out) {
  if (!atom->estimate)
    return true;
  if (atom->kind == ATOM_DOCS)
    doc_set_add_within(out, within, atom->docs.items, atom->docs.count);
  else if (atom_is_of_volumes(atom))
    volume_docs_add(plan->index, atom, within, out);
  else
    return (is_settled_by_postings(atom) ? add_by_postings : add_by_rows)(resources, plan, atom,
                                                                          within, out);
  return true;
}

static uint64_t cost_as_set(const Plan *plan, const Clause *clause, size_t count) {
  const Index *index = plan->index;
  uint64_t cost = 0;
  for (size_t i = 0; i < clause->count; i++) {
    const Atom *atom = &plan->atoms.items[clause->first + i];
    if (atom_is_of_volumes(atom))
      cost += count * COST_VOLUME;
    else if (atom->count)
      cost += postings_cost(index, &plan->matchers.items[atom->rarest], count);
    if (!atom_is_of_volumes(atom) && !is_settled_by_postings(atom))
      cost += MIN(atom->estimate, index->counts.docs) * count / (index->counts.docs + 1) *
              COST_CHECK / 2;
  }
  return cost;
}

// Those of `within` for which the clause holds, counted; NULL on failure.
static DocSet *match_as_set(Resources *resources, Plan *plan, const Clause *clause,
                            const DocSet *within) {
  DocSet *docs = set_take(resources);
  for (size_t atom = clause->first; atom < clause->first + clause->count; atom++)
    if (!add_atom(resources, plan, &plan->atoms.items[atom], within, docs) ||
        !has_time(resources)) {
      set_return(resources, docs);
      return NULL;
    }
  if (clause->negated) {
    DocSet *others = set_copy(resources, within);
    doc_set_subtract(others, docs->bits);
    set_return(resources, docs);
    return others;
  }
  doc_set_count(docs);
  return docs;
}

static DocSet *match_in_rows(Resources *resources, Plan *plan, const ClauseList *clauses,
                             const DocSet *within) {
  DocSet *docs = set_take(resources);
  if (add_if(resources, plan, within, docs, holds_all, clauses))
    doc_set_count(docs);
  else
    set_replace(resources, &docs, NULL);
  return docs;
}

static uint64_t clause_priority(const Plan *plan, const Clause *clause, const DocSet *within) {
  return clause->negated ? UINT64_MAX
                         : clause->estimate + cost_as_set(plan, clause, within->count) / COST_CHECK;
}

uint64_t match_priority(const Plan *plan, ClauseSet clauses, const DocSet *within) {
  uint64_t lowest = UINT64_MAX;
  EACH (clause, plan->clauses)
    if (clauses & clause_bit((size_t)(clause - plan->clauses.items)))
      lowest = MIN(lowest, clause_priority(plan, clause, within));
  return lowest;
}

DocSet *match_docs(Resources *resources, Plan *plan, ClauseSet clauses, const DocSet *within) {
  Pair order[MAX_QUERY_WORDS];
  for (size_t i = 0; i < plan->clauses.count; i++)
    order[i] = (Pair){clause_priority(plan, &plan->clauses.items[i], within), i};
  pairs_sort(order, plan->clauses.count);
  ClauseList unchecked;
  unchecked.count = 0;
  DocSet *docs = NULL;
  for (size_t i = 0; i < plan->clauses.count && within->count; i++) {
    const Clause *clause = &plan->clauses.items[order[i].value];
    if (!(clauses & clause_bit(order[i].value)))
      continue;
    if (cost_as_set(plan, clause, within->count) >
        within->count * cost_of_check(&plan->atoms.items[clause->first]))
      unchecked.clauses[unchecked.count++] = clause;
    else if (set_replace(resources, &docs, match_as_set(resources, plan, clause, within)))
      within = docs;
    else
      return NULL;
  }
  if (unchecked.count)
    set_replace(resources, &docs, match_in_rows(resources, plan, &unchecked, within));
  else if (!docs)
    docs = set_copy(resources, within);
  return docs;
}
