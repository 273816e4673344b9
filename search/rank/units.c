#include "search/rank/units.h"

#include "search/match/plan.h"
#include "search/spell/stems.h"
#include "search/spell/variants.h"

// While "system" is being typed, the "s" of initials and the "Syst." of venues are not what is
// meant.
static bool is_word_in_its_own_right(Text form, WordCount count, bool in_names) {
  return form.size > 1 && (int64_t)count.title_lead * (in_names ? -3 : 3) >= count.anywhere;
}

static void note_records(Ranking *ranking, const Matcher *matcher, Units unit) {
  uint32_t *records = &ranking->records[__builtin_ctzll(unit)];
  *records = (uint32_t)MIN(*records + matcher->estimate, MAX_DOCS);
}

void ranking_note_word(Plan *plan, const Query *query, const QueryWord *word,
                       const Matcher *matcher, Scope scope, Units unit) {
  Ranking *ranking = &plan->ranking;
  const Index *index = plan->index;
  bool is_alternative = ranking->all & unit;
  ranking->all |= unit;
  ranking->typed_forms[__builtin_ctzll(unit)] = 0;
  ranking->initials |= unit == 1 ? 1U << initial_of(plain_key(word->form, &plan->arena)) : 0;
  note_records(ranking, matcher, unit);
  ranking->in_title |= scope & SCOPE_TITLE ? unit : 0;
  ranking->in_name |= scope & SCOPE_NAME ? unit : 0;
  ranking->may_be_in_names |= matcher->may_be_in_names || word->initial ? unit : 0;
  ranking->in_venue |= scope & SCOPE_VENUE ? unit : 0;
  ranking->in_text |= scope & SCOPE_TEXT ? unit : 0;
  ranking->before_comma |= text_end(word->span) < text_end(query->text) &&
                                   *text_end(word->span) == ',' && scope == SCOPE_ANY
                               ? unit
                               : 0;
  WordCount count = matcher->prefix.size > 1 ? lexicon_count(index, matcher->range)
                                             : count_of_words(index, &matcher->words);
  if (scope == SCOPE_NAME || word->initial ||
      (scope == SCOPE_ANY && matcher->prefix.size != 1 && is_mostly_in_names(count)))
    ranking->usually_in_names |= unit;
  // Titles have three in ten of its records.
  if (scope == SCOPE_ANY && !word->initial &&
      (int64_t)count.title_lead * -5 < (int64_t)count.anywhere * 2)
    ranking->often_in_titles |= unit;

  Text form = word->starred ? arena_join(&plan->arena, word->form, TEXT("*")) : word->form;
  uint32_t typed = variants_exact(index, form, &plan->arena),
           records = index_word_count(index, typed).anywhere;
  if (word->prefix && !word->starred &&
      !is_word_in_its_own_right(word->form, index_word_count(index, typed),
                                ranking->usually_in_names & unit))
    records = 0;
  ranking->can_be_typed |= records || word->initial ? unit : 0;
  if (!records)
    return;
  marks_add(&plan->marks, &typed, 1, (Marks){.typed = unit});
  ranking->typed_forms[__builtin_ctzll(unit)] = word->initial || is_alternative ? 0 : typed + 1;
}

void ranking_note_stems(Plan *plan, const Matcher *matcher, Units unit) {
  Ids stemmed = {0};
  if (unit)
    note_records(&plan->ranking, matcher, unit);
  EACH (word, matcher->words)
    if (!is_same_word(lexicon_plain_key(plan->index, *word), matcher->key))
      PUSH(stemmed, *word);
  marks_add(&plan->marks, stemmed.items, stemmed.count, (Marks){.stemmed = unit});
  free(stemmed.items);
}

void ranking_free(Ranking *ranking) {
  free(ranking->years.items);
  free(ranking->expansions.items);
}
