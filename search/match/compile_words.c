// A word of a query -> the words of the index that it stands for.
#include "indexer/text/acronym.h"
#include "indexer/text/stop_words.h"
#include "search/match/compiler.h"
#include "search/match/filters.h"
#include "search/match/volumes.h"
#include "search/spell/acronyms.h"
#include "search/spell/respell.h"
#include "search/spell/stems.h"
#include "search/spell/variants.h"

// A longer query is a title or a sentence, which its other words decide.
enum { MAX_WORDS_TO_EXPAND = 10, MAX_WORDS_TO_EXPAND_LOWER_CASE = 5 };

static bool is_plain_word(const Item *item, const QueryWord *word) {
  return item->kind == ITEM_WORDS && item->word_count == 1 && item->scope & SCOPE_TITLE &&
         !item->negated && !word->exact && !word->initial && !word->starred;
}

// "fine tuned" finds "finetuned". Replaces `joined` with the words for an item and the next.
static void find_joined(Compiler *compiler, const Item *first, Ids *joined) {
  const Query *query = compiler->query;
  const Item *second = first + 1, *end = query->items.items + query->items.count;
  joined->count = 0;
  if (second == end || first->kind != ITEM_WORDS || second->kind != ITEM_WORDS ||
      first->alternative || second->alternative || (second + 1 < end && second[1].alternative))
    return;
  const QueryWord *a = &query->words.items[first->first_word],
                  *b = &query->words.items[second->first_word];
  if (is_plain_word(first, a) && is_plain_word(second, b))
    variants_of(compiler->index, arena_join(&compiler->plan->arena, a->form, b->form), true,
                &compiler->plan->arena, joined);
  if (is_mostly_in_names(count_of_words(compiler->index, joined)))
    joined->count = 0;
}

// The joined word does for each of the two.
static void add_joined(Compiler *compiler, Ids *words, Units units) {
  const Ids *joined = &compiler->joined;
  EACH (word, *joined)
    PUSH(*words, *word);
  marks_add(&compiler->plan->marks, joined->items, joined->count, (Marks){.joined = units});
}

static void respell(Compiler *compiler, const QueryWord *word, Matcher *matcher) {
  matcher->first_respelled = matcher->words.count;
  variants_respelled(compiler->index, word, compiler->query->words.count, compiler->spelling,
                     matcher->key, &matcher->words);
  if (matcher->words.count > matcher->first_respelled)
    compiler->plan->respelled |= matcher_bit(compiler->plan->matchers.count);
}

void add_word(Compiler *compiler, const Item *item, size_t position, Units unit) {
  Plan *plan = compiler->plan;
  const QueryWord *word = &compiler->query->words.items[item->first_word + position];
  Matcher matcher = {.query_word = item->first_word + position,
                     .key = plain_key(word->form, &plan->arena),
                     .before_middle = word->before_middle,
                     .is_initial =
                         word->initial && item->scope == SCOPE_NAME && item->kind == ITEM_WORDS};
  if (word->prefix || matcher.is_initial)
    matcher.prefix = matcher.key;
  if (!word->starred)
    variants_of(compiler->index, word->form, !word->exact && item->scope != SCOPE_NAME,
                &plan->arena, &matcher.words);
  if (is_plain_word(item, word)) {
    add_joined(compiler, &matcher.words, unit);
    find_joined(compiler, item, &compiler->joined);
    add_joined(compiler, &matcher.words, unit);
  }
  if (compiler->spelling.words && !word->middle && ranks(compiler, item))
    respell(compiler, word, &matcher);
  Marks marks = {
      .units = unit, .typed = matcher.is_initial ? unit : 0, .shown = shown_scope(compiler, item)};
  size_t number = plan_add_matcher(plan, matcher, marks);
  compiler->reserved--;
  if (unit)
    ranking_note_word(plan, compiler->query, word, &plan->matchers.items[number], item->scope,
                      unit);
}

// "finetuned" finds "fine-tuned".
static void add_split(Compiler *compiler, const Item *item, const QueryWord *word, Marks marks) {
  Plan *plan = compiler->plan;
  Text key = plain_key(word->form, &plan->arena);
  size_t size =
      variants_split(compiler->index, key,
                     lexicon_count(compiler->index, lexicon_find(compiler->index, key)).anywhere);
  if (!size || !has_spare(compiler, 2))
    return;
  Matcher first = {0}, second = {0};
  variants_with_key(compiler->index, text_head(key, size), &first.words);
  variants_of(compiler->index, text_from(key, size), true, &plan->arena, &second.words);
  plan->ranking.may_be_in_names |= marks.units;
  size_t number = plan_add_matcher(plan, first, marks);
  plan_add_matcher(plan, second, marks);
  add_atom(compiler, (Atom){ATOM_WORDS, item->scope & (SCOPE_TITLE | SCOPE_TEXT), number, 2});
}

static void add_year(Compiler *compiler, const QueryWord *word, Units unit) {
  uint64_t year;
  bool decade = word->prefix && word->form.size == 3;
  if ((word->form.size != 4 && !decade) || !text_to_number(word->form, &year))
    return;
  Item years = {ITEM_YEARS, .first_year = (unsigned)(decade ? year * 10 : year),
                .last_year = (unsigned)(decade ? year * 10 + 9 : year)};
  if (years.first_year < FIRST_YEAR || years.first_year > LAST_YEAR)
    return;
  Atom atom;
  volumes_select(compiler->plan, &years, &atom);
  add_atom(compiler, atom);
  compiler->plan->conditions |= word->form.size == 4 && compiler->query->words.count > 1
                                    ? clause_bit(compiler->plan->clauses.count - 1)
                                    : 0;
  if (unit)
    PUSH(compiler->plan->ranking.years, (RankedYears){unit, years.first_year, years.last_year});
}

// "verified" finds "verification", but not in a name.
static void add_stems(Compiler *compiler, const Item *item, Marks marks) {
  Plan *plan = compiler->plan;
  const Matcher *typed = &plan->matchers.items[LAST(plan->atoms).first];
  if (is_mostly_in_names(count_of_words(compiler->index, &typed->words)))
    return;
  Matcher others = {.key = typed->key};
  stems_find(compiler->index, &compiler->stems[item->first_word], &others.words, &others.in_names);
  size_t kept = 0;
  EACH (other, others.words)
    if (!ids_contain(&typed->words, *other) &&
        !(typed->prefix.size && lexicon_has_prefix(compiler->index, *other, typed->prefix)))
      others.words.items[kept++] = *other;
  others.words.count = kept;
  if (!kept || !has_spare(compiler, 1)) {
    free(others.words.items);
    free(others.in_names.items);
    return;
  }
  Scope scope = item->scope & SCOPE_NOT_NAME;
  marks.shown &= scope;
  size_t number = plan_add_matcher(plan, others, marks);
  add_atom(compiler, (Atom){ATOM_WORDS, scope, number, 1});
  ranking_note_stems(plan, &plan->matchers.items[number], marks.units);
}

static void add_expansion(Compiler *compiler, Text wording, Scope scope, Units unit) {
  Plan *plan = compiler->plan;
  Atom atom = {ATOM_WORDS, scope, plan->matchers.count, text_count(wording, ' ') + 1};
  if (!has_spare(compiler, atom.count))
    return;
  PUSH(plan->expanded, wording);
  for (size_t i = 0; i < atom.count; i++) {
    Text form = text_split(&wording, ' ');
    Matcher matcher = {0};
    variants_of(compiler->index, form, true, &plan->arena, &matcher.words);
    plan_add_matcher(plan, matcher, (Marks){.shown = is_linking_word(form) ? 0 : scope});
  }
  add_atom(compiler, atom);
  if (unit)
    PUSH(plan->ranking.expansions, (Expansion){unit, atom.first, atom.count});
}

static size_t count_titles(Compiler *compiler, Text wording) {
  Buffer phrase = {0};
  buffer_printf(&phrase, "title:\"%.*s\"", TEXT_ARGS(wording));
  size_t count = 0; // It stays so if the time is up, which `compile` then reports.
  count_matches(compiler->resources, buffer_text(&phrase), &count);
  buffer_free(&phrase);
  return count;
}

// "GNN" finds "graph neural networks".
static void add_expansions(Compiler *compiler, const Item *item, const QueryWord *word,
                           Units unit) {
  size_t most = acronym_in(word->span).size ? MAX_WORDS_TO_EXPAND : MAX_WORDS_TO_EXPAND_LOWER_CASE;
  if (compiler->query->words.count > most || is_stop_word(word->form))
    return;
  Meanings meanings = {0};
  acronyms_expand(compiler->index, word->span, &meanings);
  EACH (meaning, meanings)
    if (!meaning->titles_needed ||
        count_titles(compiler, meaning->wording) >= meaning->titles_needed)
      add_expansion(compiler, meaning->wording, item->scope & (SCOPE_TITLE | SCOPE_TEXT), unit);
  free(meanings.items);
}

static bool is_capitals(Text text) {
  for (size_t i = 0; i < text.size; i++)
    if (!is_upper(text.data[i]))
      return false;
  return true;
}

// "Hinton GE" finds G. Hinton, but "Hinton AI" does not find A. Hinton.
static void add_initials(Compiler *compiler, const Item *item, const QueryWord *word, Marks marks) {
  Plan *plan = compiler->plan;
  const Index *index = compiler->index;
  if (word->span.size > 3 || !is_capitals(word->span) || item == compiler->query->items.items ||
      item[-1].kind != ITEM_WORDS || item[-1].word_count != 1 || item[-1].negated ||
      item->negated || item->quoted || !has_spare(compiler, 2) ||
      lexicon_count(index, lexicon_find(index, word->form)).title_lead >
          (int32_t)(index->counts.records / 20000))
    return;
  Matcher family = {0};
  variants_of(index, compiler->query->words.items[item[-1].first_word].form, false, &plan->arena,
              &family.words);
  if (!is_mostly_in_names(count_of_words(index, &family.words))) {
    free(family.words.items);
    return;
  }
  Matcher initial = {.prefix = text_head(word->form, 1), .is_initial = true};
  size_t first = plan_add_matcher(plan, initial, (Marks){.units = marks.units});
  plan_add_matcher(plan, family, (Marks){0});
  plan->ranking.may_be_in_names |= marks.units;
  add_atom(compiler, (Atom){ATOM_WORDS, SCOPE_NAME, first, 2});
}

void add_readings(Compiler *compiler, const Item *item, Units unit) {
  const QueryWord *word = &compiler->query->words.items[item->first_word];
  Marks marks = {.units = unit, .shown = shown_scope(compiler, item)};
  if (is_plain_word(item, word) && compiler->query->is_loose && !item->quoted) {
    add_stems(compiler, item, marks);
    add_expansions(compiler, item, word, unit);
  }
  if (is_plain_word(item, word))
    add_split(compiler, item, word, marks);
  if (item->scope != SCOPE_ANY)
    return;
  add_year(compiler, word, unit);
  if (!word->initial && !word->exact)
    add_initials(compiler, item, word, marks);
  if (word->initial && has_spare(compiler, 1)) {
    marks.typed = unit;
    marks.shown &= SCOPE_NAME;
    Matcher initial = {.prefix = plain_key(word->form, &compiler->plan->arena), .is_initial = true};
    add_atom(compiler,
             (Atom){ATOM_WORDS, SCOPE_NAME, plan_add_matcher(compiler->plan, initial, marks), 1});
  }
}
