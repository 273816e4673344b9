#include "search/match/compiler.h"
#include "search/match/lookup.h"
#include "search/match/volumes.h"
#include "search/spell/variants.h"

void add_atom(Compiler *compiler, Atom atom) {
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

static void add_phrase(Compiler *compiler, const Item *item, size_t first_unit) {
  Plan *plan = compiler->plan;
  Atom atom = {ATOM_WORDS, item->scope, plan->matchers.count, .number = item->number,
               .whole_name = item->whole_name};
  bool has_units = ranks(compiler, item) && item->scope != SCOPE_VENUE;
  // Middle names come last, so that the atom's own matchers are side by side.
  for (int middle = false; middle <= true; middle++)
    for (size_t i = 0; i < item->word_count; i++)
      if (compiler->query->words.items[item->first_word + i].middle == middle) {
        add_word(compiler, item, i, has_units ? unit_bit(first_unit + i) : 0);
        ++*(middle ? &atom.middle_names : &atom.count);
      }
  if (has_units)
    compiler->next_unit = MAX(compiler->next_unit, first_unit + item->word_count);
  if (item->kind != ITEM_WORDS) {
    atom = (Atom){ATOM_PEOPLE, SCOPE_NAME,         atom.first,
                  atom.count,  .exact_name = item, .estimate = compiler->index->counts.records};
  } else if (item->scope == SCOPE_VENUE) {
    plan_add_phrase(plan, &atom);
    volumes_select(compiler->plan, item, &atom);
    if (ranks(compiler, item))
      plan->ranking.whole_venues = atom.volumes;
  }
  add_atom(compiler, atom);
  if (item->kind != ITEM_WORDS || item->number.size)
    return;
  if (item->word_count == 1)
    add_readings(compiler, item, has_units ? unit_bit(first_unit) : 0);
  if (item->scope & SCOPE_NAME)
    add_other_names(compiler, item);
}

static void add_item(Compiler *compiler, const Item *item, size_t first_unit) {
  Atom atom = {ATOM_DOCS, .estimate = 1};
  if (item->kind == ITEM_WORDS || item->kind == ITEM_AUTHOR) {
    add_phrase(compiler, item, first_unit);
  } else if (item->kind == ITEM_PERSON) {
    add_phrase(compiler, item, first_unit);
    add_person(compiler, item);
  } else if (item->kind == ITEM_PERSON_ID || item->kind == ITEM_ORCID) {
    add_person(compiler, item);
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
  PUSH(plan->clauses,
       (Clause){.first = plan->atoms.count,
                .negated = items->negated,
                .span = text_between(items->span.data, text_end(items[count - 1].span))});
  size_t first_unit = compiler->next_unit;
  for (size_t i = 0; i < count; i++)
    add_item(compiler, &items[i], first_unit);
  bool unknown_record = items->kind == ITEM_RECORD && count == 1 && !LAST(plan->atoms).docs.count;
  LAST(plan->clauses).relaxable =
      shown_scope(compiler, items) &&
      (unknown_record || (items->kind == ITEM_WORDS && items->scope & SCOPE_TITLE));
  ClauseSet bit = clause_bit(plan->clauses.count - 1);
  plan->firm |= LAST(plan->clauses).relaxable ? 0 : bit;
  plan->conditions |= plan->firm | (unknown_record ? bit : 0);
}

// Each word, its likeliest other number, and it joined to the next.
static void prefetch_words(const Compiler *compiler) {
  enum { MOST_WORDS = 20 };
  const QueryWord *words = compiler->query->words.items;
  Arena *arena = &compiler->plan->arena;
  Text keys[3 * MOST_WORDS];
  size_t count = 0;
  for (size_t i = 0; i < MIN(compiler->query->words.count, MOST_WORDS); i++) {
    Text form = keys[count++] = words[i].form;
    keys[count++] = text_drop(&form, TEXT("s")) ? form : arena_join(arena, form, TEXT("s"));
    if (i)
      keys[count++] = arena_join(arena, words[i - 1].form, words[i].form);
  }
  lexicon_prefetch(compiler->index, keys, count);
}

static void prepare_readings(Compiler *compiler) {
  const Query *query = compiler->query;
  Arena *arena = &compiler->plan->arena;
  compiler->stems = arena_allocate(arena, query->words.count * sizeof(Stem));
  for (size_t i = 0; i < query->words.count; i++)
    compiler->stems[i].key = plain_key(query->words.items[i].form, arena);
  stems_prepare(compiler->index, compiler->stems, query->words.count);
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
  prefetch_words(&compiler);
  if (query->is_loose)
    prepare_readings(&compiler);
  EACH (item, query->items)
    compiler.reserved += item->word_count;
  for (size_t first = 0, size; plan && first < query->items.count; first += size) {
    size = query_clause_size(query, first);
    add_clause(&compiler, &query->items.items[first], size);
    if (!has_time(resources)) {
      plan_return(resources, plan);
      plan = NULL;
    }
  }
  free(compiler.joined.items);
  return plan;
}
