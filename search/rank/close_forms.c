#include "search/rank/close_forms.h"

#include "indexer/base/threshold.h"
#include "search/rank/score.h"
#include "search/spell/variants.h"

// With fewer matches, or a larger share of close forms, reading their postings saves nothing.
enum { MIN_MATCHES = 1000, CLOSE_SHARE = 4 };

static bool are_few(const Plan *plan, unsigned unit, const Ids *words) {
  return (uint64_t)count_of_words(plan->index, words).anywhere * CLOSE_SHARE <
         plan->ranking.records[unit];
}

// False if some are not marked one by one, or if a year can stand for the unit.
static bool list_unstemmed(const Plan *plan, Units unit, Ids *words) {
  const WordMarks *marks = &plan->marks;
  EACH (wide, marks->wide)
    if (wide->marks.units & unit)
      return false;
  EACH (years, plan->ranking.years)
    if (years->unit & unit)
      return false;
  EACH (word, marks->marked) {
    const Marks *marked = &marks->slots.items[marks->slot_of_word[*word]];
    if (marked->units & unit & (~marked->stemmed | marked->typed))
      PUSH(*words, *word);
  }
  return true;
}

// Lists a unit's close forms, and gives their lead over its other ones, or 0.
static uint32_t list_close_forms(const Plan *plan, unsigned unit, Ids *words) {
  const Ranking *ranking = &plan->ranking;
  words->count = 0;
  if (!ranking->typed_forms[unit])
    return 0;
  PUSH(*words, ranking->typed_forms[unit] - 1);
  if (!are_few(plan, unit, words))
    return 0;
  words->count = 0;
  if (list_unstemmed(plan, (Units)1 << unit, words) && are_few(plan, unit, words))
    return TYPED_POINTS - STEMMED_POINTS;
  words->count = 0;
  PUSH(*words, ranking->typed_forms[unit] - 1);
  return TYPED_POINTS - OTHER_FORM_POINTS;
}

// An acronym's expansion counts as typed. Only docs with its two rarest words can have it.
static bool add_expansion(Resources *resources, const Plan *plan, const Expansion *expansion,
                          const DocSet *matches, DocSet *docs) {
  const Matcher *first = &plan->matchers.items[expansion->first], *rarest = first, *next = NULL;
  for (const Matcher *matcher = first + 1; matcher < first + expansion->count; matcher++)
    if (matcher->estimate < rarest->estimate) {
      next = rarest;
      rarest = matcher;
    } else if (!next || matcher->estimate < next->estimate) {
      next = matcher;
    }
  DocSet *some = set_take(resources);
  bool good =
      postings_add_words(&resources->postings, &rarest->words, matches, some, resources->error);
  if (good && doc_set_count(some))
    good = postings_add_words(&resources->postings, &(next ? next : rarest)->words, some, docs,
                              resources->error);
  set_return(resources, some);
  return good;
}

bool close_forms_find(Resources *resources, Plan *plan, const DocSet *matches, CloseForms *close) {
  *close = (CloseForms){0};
  if (matches->count < threshold(MIN_MATCHES))
    return true;
  Ids words = {0};
  for (Units left = plan->ranking.all; left && !close->lead; left &= left - 1)
    close->lead = list_close_forms(plan, (unsigned)__builtin_ctzll(left), &words);
  bool good = true;
  if (close->lead) {
    close->has_typed = plan->ranking.all == 1;
    close->docs = set_take(resources);
    good = postings_add_words(&resources->postings, &words, matches, close->docs, resources->error);
    EACH (expansion, plan->ranking.expansions)
      good = good && add_expansion(resources, plan, expansion, matches, close->docs);
  }
  free(words.items);
  return good;
}
