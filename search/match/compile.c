#include "search/match/compile.h"

#include "indexer/format/person.h"
#include "indexer/text/identifier.h"
#include "search/match/lookup.h"
#include "search/match/volumes.h"
#include "search/spell/variants.h"

enum {
  RARE_FORM_SHARE = 8,
  MAX_SHORT_QUERY_WORDS = 6,
  COMMON_SHARE = 4000,
  MIN_RESPELLED_KNOWN_BYTES = 4
};

typedef struct {
  Resources *resources;
  const Index *index;
  const Query *query;
  Plan *plan;
  Spelling spelling;
  size_t next_unit;
  size_t reserved; // matchers that the words still to come need
} Compiler;

// Where the words that match an item are highlighted.
static Scope shown_scope(const Compiler *compiler, const Item *item) {
  return item->negated || compiler->query->is_filter ? 0 : item->scope;
}

static bool ranks(const Compiler *compiler, const Item *item) {
  return item->kind == ITEM_WORDS && shown_scope(compiler, item) &&
         !(item->number.size && !item->whole_name);
}

static Units unit_bit(size_t unit) {
  return unit < 64 ? (Units)1 << unit : 0;
}

static bool has_spare(const Compiler *compiler, size_t matchers) {
  return plan_has_room(compiler->plan, compiler->reserved + matchers);
}

static void add_atom(Compiler *compiler, Atom atom) {
  Plan *plan = compiler->plan;
  if (atom.kind == ATOM_WORDS || atom.count) {
    atom.estimate = UINT32_MAX;
    atom.rarest = atom.first;
    for (const Matcher *matcher = plan->matchers.items + atom.first;
         matcher < plan->matchers.items + atom.first + atom.count; matcher++) {
      atom.skips_names |= !matcher->may_be_in_names;
      if (matcher->estimate < atom.estimate) {
        atom.estimate = matcher->estimate;
        atom.rarest = (size_t)(matcher - plan->matchers.items);
      }
    }
  }
  if (atom.kind == ATOM_WORDS)
    plan_add_phrase(plan, &atom);
  LAST(plan->clauses).count++;
  LAST(plan->clauses).estimate += atom.estimate;
  PUSH(plan->atoms, atom);
}

// While "system" is being typed, the "s" of initials and the "Syst." of venues are not what is
// meant.
static bool is_word_in_its_own_right(Text form, WordCount count, bool in_names) {
  return form.size > 1 && (int64_t)count.title_lead * (in_names ? -3 : 3) >= count.anywhere;
}

static void note_unit(Compiler *compiler, const QueryWord *word, const Matcher *matcher,
                      Scope scope, Units unit) {
  Ranking *ranking = &compiler->plan->ranking;
  const Index *index = compiler->index;
  ranking->all |= unit;
  ranking->in_title |= scope & SCOPE_TITLE ? unit : 0;
  ranking->in_name |= scope & SCOPE_NAME ? unit : 0;
  ranking->may_be_in_names |= matcher->may_be_in_names || word->initial ? unit : 0;
  ranking->in_venue |= scope & SCOPE_VENUE ? unit : 0;
  ranking->in_text |= scope & SCOPE_TEXT ? unit : 0;
  ranking->before_comma |= text_end(word->span) < text_end(compiler->query->text) &&
                                   *text_end(word->span) == ',' && scope == SCOPE_ANY
                               ? unit
                               : 0;
  WordCount count = matcher->prefix.size > 1 ? lexicon_count(index, matcher->range)
                                             : count_of_words(index, &matcher->words);
  if (scope == SCOPE_NAME || word->initial ||
      (scope == SCOPE_ANY && matcher->prefix.size != 1 && is_mostly_in_names(count)))
    ranking->usually_in_names |= unit;

  Text form =
      word->starred ? arena_join(&compiler->plan->arena, word->form, TEXT("*")) : word->form;
  uint32_t typed = variants_exact(index, form, &compiler->plan->arena),
           records = index_word_count(index, typed).anywhere;
  if (word->prefix && !word->starred &&
      !is_word_in_its_own_right(word->form, index_word_count(index, typed),
                                ranking->usually_in_names & unit))
    records = 0;
  ranking->can_be_typed |= records || word->initial ? unit : 0;
  ranking->commonly_typed |= word->initial ? unit : 0;
  if (!records)
    return;
  marks_add(&compiler->plan->marks, &typed, 1, (Marks){.typed = unit});
  if (!word->initial && (uint64_t)records * RARE_FORM_SHARE < matcher->estimate &&
      !(ranking->commonly_typed & unit))
    PUSH(ranking->rare_forms, typed);
  else
    ranking->commonly_typed |= unit;
}

static bool is_plain_word(const Item *item, const QueryWord *word) {
  return item->kind == ITEM_WORDS && item->word_count == 1 && item->scope & SCOPE_TITLE &&
         !item->negated && !word->exact && !word->initial && !word->starred;
}

// "fine tuned" finds "finetuned": the joined word does for each of the two.
static void add_joined(Compiler *compiler, const Item *first, Ids *words, Units units) {
  const Query *query = compiler->query;
  const Item *second = first + 1, *end = query->items.items + query->items.count;
  if (second == end || first->kind != ITEM_WORDS || second->kind != ITEM_WORDS ||
      first->alternative || second->alternative || (second + 1 < end && second[1].alternative))
    return;
  const QueryWord *a = &query->words.items[first->first_word],
                  *b = &query->words.items[second->first_word];
  if (!is_plain_word(first, a) || !is_plain_word(second, b))
    return;
  Ids joined = {0};
  variants_of(compiler->index, arena_join(&compiler->plan->arena, a->form, b->form), true,
              &compiler->plan->arena, &joined);
  if (joined.count && !is_mostly_in_names(count_of_words(compiler->index, &joined))) {
    EACH (word, joined)
      PUSH(*words, *word);
    marks_add(&compiler->plan->marks, joined.items, joined.count, (Marks){.joined = units});
  }
  free(joined.items);
}

static void respell(Compiler *compiler, const QueryWord *word, Matcher *matcher) {
  const Index *index = compiler->index;
  Text key = plain_key(word->form, &compiler->plan->arena);
  bool known =
      matcher->words.count ||
      (word->prefix && (uint32_t)lexicon_count(index, lexicon_find_prefix(index, key)).anywhere);
  // Trying every word of a long query takes long, and a slip seldom gives a common word.
  bool is_trusted = compiler->spelling != SPELLING_ALL_WORDS ||
                    key.size < MIN_RESPELLED_KNOWN_BYTES ||
                    (compiler->query->words.count > MAX_SHORT_QUERY_WORDS &&
                     count_of_words(index, &matcher->words).anywhere >
                         MAX(index->counts.records / COMMON_SHARE, 20));
  if (word->exact || word->starred || (known && is_trusted))
    return;
  size_t before = matcher->words.count;
  variants_misspelled(index, key, !known && compiler->spelling == SPELLING_ALL_WORDS,
                      &matcher->words);
  matcher->first_respelled = before;
  if (matcher->words.count > before)
    compiler->plan->respelled |= matcher_bit(compiler->plan->matchers.count);
}

static void add_word(Compiler *compiler, const Item *item, size_t position, Units unit) {
  Plan *plan = compiler->plan;
  const QueryWord *word = &compiler->query->words.items[item->first_word + position];
  Matcher matcher = {.query_word = item->first_word + position,
                     .is_initial =
                         word->initial && item->scope == SCOPE_NAME && item->kind == ITEM_WORDS};
  if (word->prefix || matcher.is_initial)
    matcher.prefix = plain_key(word->form, &plan->arena);
  if (!word->starred)
    variants_of(compiler->index, word->form, !word->exact && item->scope != SCOPE_NAME,
                &plan->arena, &matcher.words);
  if (is_plain_word(item, word)) {
    if (item > compiler->query->items.items)
      add_joined(compiler, item - 1, &matcher.words, unit);
    add_joined(compiler, item, &matcher.words, unit);
  }
  if (compiler->spelling != SPELLING_AS_TYPED && ranks(compiler, item))
    respell(compiler, word, &matcher);
  Marks marks = {
      .units = unit, .typed = matcher.is_initial ? unit : 0, .shown = shown_scope(compiler, item)};
  size_t number = plan_add_matcher(plan, matcher, marks);
  compiler->reserved--;
  if (unit)
    note_unit(compiler, word, &plan->matchers.items[number], item->scope, unit);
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
  if (unit)
    PUSH(compiler->plan->ranking.years, (RankedYears){unit, years.first_year, years.last_year});
}

// The other things that one word can stand for.
static void add_readings(Compiler *compiler, const Item *item, Units unit) {
  const QueryWord *word = &compiler->query->words.items[item->first_word];
  Marks marks = {.units = unit, .shown = shown_scope(compiler, item)};
  if (is_plain_word(item, word))
    add_split(compiler, item, word, marks);
  if (item->scope != SCOPE_ANY)
    return;
  add_year(compiler, word, unit);
  if (word->initial && has_spare(compiler, 1)) {
    marks.typed = unit;
    marks.shown &= SCOPE_NAME;
    Matcher initial = {.prefix = plain_key(word->form, &compiler->plan->arena), .is_initial = true};
    add_atom(compiler,
             (Atom){ATOM_WORDS, SCOPE_NAME, plan_add_matcher(compiler->plan, initial, marks), 1});
  }
}

static void add_phrase(Compiler *compiler, const Item *item, size_t first_unit) {
  Plan *plan = compiler->plan;
  Atom atom = {ATOM_WORDS,       item->scope,  plan->matchers.count,
               item->word_count, item->number, .whole_name = item->whole_name};
  bool has_units = ranks(compiler, item) && item->scope != SCOPE_VENUE;
  for (size_t i = 0; i < item->word_count; i++)
    add_word(compiler, item, i, has_units ? unit_bit(first_unit + i) : 0);
  if (has_units)
    compiler->next_unit = MAX(compiler->next_unit, first_unit + item->word_count);
  if (item->kind == ITEM_AUTHOR) {
    atom = (Atom){ATOM_PEOPLE,
                  SCOPE_NAME,
                  atom.first,
                  atom.count,
                  .exact_name = item->value,
                  .estimate = compiler->index->counts.records};
  } else if (item->scope == SCOPE_VENUE) {
    plan_add_phrase(plan, &atom);
    volumes_select(compiler->plan, item, &atom);
    if (ranks(compiler, item))
      plan->ranking.whole_venues = atom.volumes;
  }
  add_atom(compiler, atom);
  if (item->kind == ITEM_WORDS && item->word_count == 1 && !item->number.size)
    add_readings(compiler, item, has_units ? unit_bit(first_unit) : 0);
}

// The rarest word of each of the person's names leads to the docs.
static void add_person(Compiler *compiler, Text id) {
  const Index *index = compiler->index;
  Plan *plan = compiler->plan;
  Atom atom = {ATOM_PEOPLE, SCOPE_NAME, .estimate = index->counts.records};
  Matcher rarest = {0};
  Ids found = {0};
  bool all_named = true;
  id_table_find(&index->by_person_id, text_hash(id, 0), index->people.count, &found);
  EACH (number, found) {
    uint32_t person = person_flagged(index, *number), best = NO_ID;
    if (!text_equal(person_short_id(person_id(index, person, &plan->arena)), id))
      continue;
    PUSH(atom.people, *number);
    Text words = person_words(index, person);
    for (uint32_t word; (word = take_word(&words)) < index->words.count;)
      if (best == NO_ID || (uint32_t)index_word_count(index, word).anywhere <
                               (uint32_t)index_word_count(index, best).anywhere)
        best = word;
    all_named &= best != NO_ID;
    PUSH(rarest.words, best);
  }
  free(found.items);
  atom.count = all_named && has_spare(compiler, 1);
  if (atom.count)
    atom.first = plan_add_matcher(plan, rarest, (Marks){0});
  else
    free(rarest.words.items);
  add_atom(compiler, atom);
}

static void add_item(Compiler *compiler, const Item *item, size_t first_unit) {
  Atom atom = {ATOM_DOCS, .estimate = 1};
  if (item->kind == ITEM_WORDS || item->kind == ITEM_AUTHOR) {
    add_phrase(compiler, item, first_unit);
  } else if (item->kind == ITEM_PERSON_ID) {
    add_person(compiler, person_short_id(item->value));
  } else if (item->kind == ITEM_RECORD) {
    lookup_identifier(compiler->resources, item->value, &atom.docs);
    add_atom(compiler, atom);
  } else {
    volumes_select(compiler->plan, item, &atom);
    add_atom(compiler, atom);
  }
}

static void add_clause(Compiler *compiler, const Item *items, size_t count) {
  Plan *plan = compiler->plan;
  PUSH(plan->clauses, (Clause){.first = plan->atoms.count, .negated = items->negated});
  size_t first_unit = compiler->next_unit;
  for (size_t i = 0; i < count; i++)
    add_item(compiler, &items[i], first_unit);
  bool unknown_record = items->kind == ITEM_RECORD && count == 1 && !LAST(plan->atoms).docs.count;
  LAST(plan->clauses).relaxable =
      shown_scope(compiler, items) &&
      (unknown_record || (items->kind == ITEM_WORDS && items->scope & SCOPE_TITLE));
}

Plan *compile(Resources *resources, const Query *query, Spelling spelling) {
  Plan *plan = plan_take(resources);
  Compiler compiler = {resources, resources->index, query, plan, spelling, 0, 0};
  if (query->words.count > 1 && !query->is_filter) {
    if (!resources->fillers.count)
      variants_fillers(resources->index, &resources->fillers);
    marks_add(&plan->marks, resources->fillers.items, resources->fillers.count,
              (Marks){.is_filler = true});
  }
  EACH (item, query->items)
    compiler.reserved += item->word_count;
  for (size_t first = 0, size; first < query->items.count; first += size) {
    size = query_clause_size(query, first);
    add_clause(&compiler, &query->items.items[first], size);
    if (!has_time(resources)) {
      plan_return(resources, plan);
      return NULL;
    }
  }
  return plan;
}
