#include "search/rank/plan.h"

#include "search/rank/postings.h"
#include "search/rank/variants.h"

enum { MAX_MARKED_WORDS = 2048 };

void plan_reset(Plan *plan, const Index *index) {
  EACH (matcher, plan->matchers)
    free(matcher->words.items);
  EACH (atom, plan->atoms) {
    free(atom->people.items);
    free(atom->contexts);
  }
  free(plan->ranking.rare_forms.items);
  free(plan->ranking.years.items);
  plan->ranking = (Ranking){0};
  plan->matchers.count = plan->atoms.count = plan->clauses.count = 0;
  plan->phrases = (Phrases){0};
  plan->numbered = plan->respelled = 0;
  arena_clear(&plan->arena);
  if (index)
    marks_reset(&plan->marks, index);
}

void plan_free(Plan *plan) {
  plan_reset(plan, NULL);
  free(plan->matchers.items);
  free(plan->atoms.items);
  free(plan->clauses.items);
  marks_free(&plan->marks);
  arena_free(&plan->arena);
}

size_t plan_add_matcher(Plan *plan, const Index *index, Matcher matcher, Marks marks) {
  marks.matchers = matcher_bit(plan->matchers.count);
  marks_add(&plan->marks, matcher.words.items, matcher.words.count, marks);
  if (matcher.prefix.size)
    matcher.range = lexicon_find_prefix(index, matcher.prefix);
  size_t count = matcher.range.end - matcher.range.start;
  if (count > MAX_MARKED_WORDS || matcher.is_initial) {
    marks_add_wide(&plan->marks, (WidePrefix){matcher.prefix,
                                              matcher.is_initial ? SCOPE_NAME : SCOPE_ANY, marks});
  } else if (count) {
    uint32_t words[MAX_MARKED_WORDS];
    for (uint32_t i = 0; i < count; i++)
      words[i] = lexicon_word_at(index, matcher.range.start + i);
    marks_add(&plan->marks, words, count, marks);
  }
  matcher.may_be_in_names = count > MAX_MARKED_WORDS ||
                            lexicon_count(index, matcher.range).in_a_name ||
                            count_of_words(index, &matcher.words).in_a_name;
  postings_price(index, &matcher);
  PUSH(plan->matchers, matcher);
  return plan->matchers.count - 1;
}

void plan_add_phrase(Plan *plan, const Atom *atom) {
  Phrases *phrases = &plan->phrases;
  *(atom->whole_name ? &phrases->whole_starts : &phrases->starts) |= matcher_bit(atom->first);
  phrases->whole_ends |= atom->whole_name ? atom_bit(atom) : 0;
  plan->numbered |= atom->number.size ? atom_bit(atom) : 0;
  for (size_t matcher = atom->first + 1; matcher < atom->first + atom->count; matcher++) {
    phrases->inner |= matcher_bit(matcher);
    phrases->initials |=
        plan->matchers.items[matcher - 1].is_initial ? matcher_bit(matcher - 1) : 0;
  }
}
