#include "search/match/plan.h"

#include "indexer/base/threshold.h"
#include "search/match/postings.h"
#include "search/spell/variants.h"

enum { MAX_MARKED_WORDS = 2048 };

Plan *plan_new(const Index *index) {
  Plan *plan = NEW(Plan, 1);
  plan->index = index;
  plan->barren_venues = NEW(uint64_t, bitset_blocks(index->volumes.count));
  marks_reset(&plan->marks, index);
  return plan;
}

static void free_parts(Plan *plan) {
  EACH (matcher, plan->matchers) {
    free(matcher->words.items);
    free(matcher->in_names.items);
  }
  EACH (atom, plan->atoms) {
    free(atom->people.items);
    free(atom->docs.items);
    free(atom->volumes);
  }
  ranking_free(&plan->ranking);
}

void plan_clear(Plan *plan) {
  free_parts(plan);
  plan->ranking = (Ranking){0};
  plan->matchers.count = plan->atoms.count = plan->clauses.count = plan->expanded.count = 0;
  plan->phrases = (Phrases){0};
  plan->sieve = (Sieve){0};
  plan->names_to_check = plan->respelled = plan->firm = plan->conditions = 0;
  arena_clear(&plan->arena);
  memset(plan->sizes_by_start, 0, sizeof plan->sizes_by_start);
  marks_reset(&plan->marks, plan->index);
  memset(plan->barren_venues, 0, bitset_blocks(plan->index->volumes.count) * sizeof(uint64_t));
}

void plan_free(Plan *plan) {
  if (!plan)
    return;
  free_parts(plan);
  free(plan->matchers.items);
  free(plan->atoms.items);
  free(plan->clauses.items);
  free(plan->expanded.items);
  free(plan->barren_venues);
  marks_free(&plan->marks);
  arena_free(&plan->arena);
  free(plan);
}

static void note_shapes(Plan *plan, const Index *index, const Matcher *matcher) {
  EACH (word, matcher->words) {
    Text form = lexicon_form(index, *word);
    plan->sizes_by_start[text_at(form, 0) & 31] |= 1U << form.size % 32;
  }
  if (matcher->prefix.size)
    plan->sizes_by_start[*matcher->prefix.data & 31] = UINT32_MAX;
}

bool plan_may_match(const Plan *plan, Text form) {
  return plan->sizes_by_start[*form.data & 31] >> form.size % 32 & 1 || !is_alnum(*form.data) ||
         memchr(form.data, '\'', form.size);
}

size_t plan_add_matcher(Plan *plan, Matcher matcher, Marks marks) {
  const Index *index = plan->index;
  note_shapes(plan, index, &matcher);
  marks.matchers = matcher_bit(plan->matchers.count);
  marks_add(&plan->marks, matcher.words.items, matcher.words.count, marks);
  if (matcher.prefix.size)
    matcher.range = lexicon_find_prefix(index, matcher.prefix);
  size_t count = matcher.range.end - matcher.range.start;
  bool is_wide = count > threshold(MAX_MARKED_WORDS);
  if (is_wide || matcher.is_initial) {
    marks_add_wide(&plan->marks, (WidePrefix){matcher.prefix,
                                              matcher.is_initial ? SCOPE_NAME : SCOPE_ANY, marks});
  } else if (count) {
    uint32_t words[MAX_MARKED_WORDS];
    for (uint32_t i = 0; i < count; i++)
      words[i] = lexicon_word_at(index, matcher.range.start + i);
    marks_add(&plan->marks, words, count, marks);
  }
  matcher.may_be_in_names = is_wide || lexicon_count(index, matcher.range).is_a_name ||
                            count_of_words(index, &matcher.words).is_a_name;
  postings_price(index, &matcher);
  PUSH(plan->matchers, matcher);
  return plan->matchers.count - 1;
}

void plan_add_phrase(Plan *plan, Atom *atom) {
  const Matcher *first = &plan->matchers.items[atom->first],
                *next = atom->count > 1 ? first + 1 : NULL;
  if (!first->prefix.size && !(next && next->prefix.size))
    atom->sieve_bit = sieve_add(&plan->sieve, &first->words, next ? &next->words : NULL);
  Phrases *phrases = &plan->phrases;
  *(atom->whole_name ? &phrases->whole_starts : &phrases->starts) |= matcher_bit(atom->first);
  phrases->ends |= atom_bit(atom);
  phrases->whole_ends |= atom->whole_name ? atom_bit(atom) : 0;
  plan->names_to_check |= atom->number.size ? atom_bit(atom) : 0;
  for (size_t matcher = atom->first + 1; matcher < atom->first + atom->count; matcher++) {
    phrases->inner |= matcher_bit(matcher);
    const Matcher *before = &plan->matchers.items[matcher - 1];
    phrases->gaps |= before->is_initial || before->before_middle ? matcher_bit(matcher - 1) : 0;
    if (before->before_middle) {
      atom->before_middle = matcher - 1;
      plan->names_to_check |= atom_bit(atom);
    }
  }
}

bool plan_names_records(const Plan *plan) {
  EACH (clause, plan->clauses)
    if (!clause->negated && !clause->relaxable &&
        plan->atoms.items[clause->first].kind == ATOM_DOCS)
      return true;
  return false;
}
