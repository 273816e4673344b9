#include "search/spell/hints.h"

#include "indexer/base/figure.h"

enum { MAX_QUOTED_BYTES = 120 };

static void add_hint(Buffer *sentence, Arena *arena, Texts *hints) {
  PUSH(*hints, arena_copy(arena, buffer_text(sentence)));
  buffer_free(sentence);
  *sentence = (Buffer){0};
}

static bool is_bare_word(const Query *query, const Item *item, Text word) {
  return item->kind == ITEM_WORDS && item->word_count == 1 && !item->quoted &&
         text_equal(item->span, word) &&
         text_equal(query->words.items[item->first_word].span, word);
}

static bool has_lower_case(Text text) {
  for (size_t i = 0; i < text.size; i++)
    if (is_letter(text.data[i]) && !is_upper(text.data[i]))
      return true;
  return false;
}

// Other search engines' operators.
static void hint_at_operators(const Query *query, Arena *arena, Texts *hints) {
  const Item *items = query->items.items;
  for (size_t i = 0; i + 1 < query->items.count; i++) {
    Buffer sentence = {0};
    Text next = text_clip(items[i + 1].span, MAX_QUOTED_BYTES);
    if (is_bare_word(query, &items[i], TEXT("NOT")))
      buffer_printf(&sentence, "NOT is an ordinary word here. To leave records out, write -%.*s.",
                    TEXT_ARGS(next));
    else if (i && is_bare_word(query, &items[i], TEXT("OR")))
      buffer_printf(&sentence, "OR is an ordinary word here. For either, write %.*s|%.*s.",
                    TEXT_ARGS(text_clip(items[i - 1].span, MAX_QUOTED_BYTES)), TEXT_ARGS(next));
    else if (i && is_bare_word(query, &items[i], TEXT("AND")) &&
             !is_bare_word(query, &items[i + 1], TEXT("NOT")))
      buffer_add(&sentence, TEXT("AND is an ordinary word here. A record must have every word "
                                 "anyway, so leave it out."));
    if (sentence.count) {
      add_hint(&sentence, arena, hints);
      return;
    }
  }
}

void hint_at_wording(const Matches *matches, Arena *arena, Texts *hints) {
  const Query *query = &matches->query;
  // In a title that is pasted in capitals, they are words.
  if (!matches->whole_titles.count && (query->words.count <= 5 || has_lower_case(query->text)))
    hint_at_operators(query, arena, hints);
  if (query->words_dropped) {
    Buffer sentence = {0};
    buffer_printf(&sentence, "The query is long, so %zu of its %zu words were searched.",
                  query->words.count, query->words.count + query->words_dropped);
    add_hint(&sentence, arena, hints);
  }
}

// One condition: a clause of the query, or else a filter.
static bool count_meeting(const Matches *typed, const Filters *filters, size_t number,
                          const DocSet *within, size_t *count) {
  Resources *resources = typed->resources;
  size_t clauses = typed->plan->clauses.count;
  DocSet *docs;
  if (number < clauses) {
    docs = match_docs(resources, typed->plan, clause_bit(number), within);
  } else {
    Filters one;
    Text text = filters->list.items[number - clauses].query.text;
    docs = set_copy(resources, within);
    if (!filters_compile(resources, &(Texts){&text, 1}, &one) ||
        !filters_apply(resources, &one, &docs))
      set_replace(resources, &docs, NULL);
    filters_free(resources, &one);
  }
  *count = docs ? docs->count : 0;
  set_return(resources, docs);
  return docs;
}

// Whether it is quick, and worth it, to ask if any record at all meets a clause.
static bool is_worth_asking_alone(const Plan *plan, const Clause *clause) {
  const Atom *atom = &plan->atoms.items[clause->first];
  return !clause->negated && (clause->relaxable ? atom->kind == ATOM_DOCS
                                                : !clause->estimate || !atom_is_of_volumes(atom));
}

// Sets `unmet` to the first condition that none of these docs meets; it stays empty if there is
// none. Without `docs`, it is about all records.
static bool find_unmet(const Matches *typed, const Filters *filters, const DocSet *docs,
                       Buffer *unmet) {
  const Plan *plan = typed->plan;
  size_t conditions = plan->clauses.count + (docs ? filters->list.count : 0);
  for (size_t i = 0, count; i < conditions && !unmet->count; i++) {
    const Clause *clause = i < plan->clauses.count ? &plan->clauses.items[i] : NULL;
    if (clause &&
        (!(plan->conditions & clause_bit(i)) || (!docs && !is_worth_asking_alone(plan, clause))))
      continue;
    if (!count_meeting(typed, filters, i, docs ? docs : &typed->resources->visible, &count))
      return false;
    Text text =
        text_trim(clause ? clause->span : filters->list.items[i - plan->clauses.count].query.text);
    if (!count)
      buffer_printf(unmet, "%s %.*s%s",
                    !clause                                              ? "meets the filter"
                    : plan->atoms.items[clause->first].kind == ATOM_DOCS ? "has the identifier"
                    : clause->relaxable                                  ? "is from"
                                                                         : "meets",
                    TEXT_ARGS(text_clip(text, MAX_QUOTED_BYTES)),
                    text.size > MAX_QUOTED_BYTES ? "…" : "");
  }
  return true;
}

bool hint_at_conditions(const Matches *typed, const Filters *filters, const DocSet *by_words,
                        Arena *arena, Texts *hints) {
  Buffer unmet = {0}, sentence = {0};
  size_t matching = by_words ? by_words->count : 0;
  bool good = find_unmet(typed, filters, NULL, &unmet);
  if (unmet.count) {
    buffer_printf(&sentence, "No record %.*s.", TEXT_ARGS(buffer_text(&unmet)));
  } else if (good && matching && (good = find_unmet(typed, filters, by_words, &unmet))) {
    buffer_printf(&sentence, "%s %s the words, but none %.*s.", grouped(matching).string,
                  matching == 1 ? "record has" : "records have",
                  TEXT_ARGS(unmet.count ? buffer_text(&unmet) : TEXT("meets all the conditions")));
  }
  if (sentence.count)
    add_hint(&sentence, arena, hints);
  buffer_free(&unmet);
  return good;
}
