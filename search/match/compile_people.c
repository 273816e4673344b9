// Conditions on people -> atoms.
#include "indexer/format/person.h"
#include "indexer/text/identifier.h"
#include "search/match/compiler.h"
#include "search/match/match.h"
#include "search/spell/other_names.h"
#include "search/spell/variants.h"

// The rarest word of each of the people's names leads to the docs. It takes the list.
static void add_people(Compiler *compiler, Ids people) {
  const Index *index = compiler->index;
  Atom atom = {ATOM_PEOPLE, SCOPE_NAME, .people = people,
               .estimate = people.count ? index->counts.records : 0};
  Matcher rarest = {0};
  bool all_named = people.count;
  EACH (number, people) {
    uint32_t best = NO_ID;
    Text words = person_words(index, person_flagged(index, *number));
    for (uint32_t word; (word = take_word(&words)) < index->words.count;)
      if (best == NO_ID || (uint32_t)index_word_count(index, word).anywhere <
                               (uint32_t)index_word_count(index, best).anywhere)
        best = word;
    all_named &= best != NO_ID;
    if (!ids_contain(&rarest.words, best))
      PUSH(rarest.words, best);
  }
  atom.count = all_named && has_spare(compiler, 1);
  if (atom.count)
    atom.first = plan_add_matcher(compiler->plan, rarest, (Marks){0});
  else
    free(rarest.words.items);
  add_atom(compiler, atom);
}

// Appends the entries of people with this identifier, or else with this ORCID.
static void find_entries(Compiler *compiler, Text id, Text orcid, Ids *entries) {
  const Index *index = compiler->index;
  Ids found = {0};
  id_table_find(&index->by_person_id, text_hash(id.size ? person_short_id(id) : orcid, 0),
                id.size || orcid.size ? index->people.count : 0, &found);
  EACH (number, found) {
    Person person = person_read(index, person_flagged(index, *number), &compiler->plan->arena);
    if ((id.size ? text_equal(person_short_id(person.id), person_short_id(id))
                 : text_equal(person_detail(&person, DETAIL_ORCID), orcid)) &&
        !ids_contain(entries, *number))
      PUSH(*entries, *number);
  }
  free(found.items);
}

// An entry outlives the records that an update removes, and what it says must go with them.
static bool is_in_use(Compiler *compiler, uint32_t entry, Text id) {
  Resources *resources = compiler->resources;
  uint32_t profile = id.size ? store_find_profile(resources->store, id) : NO_ID;
  for (Text people = profile == NO_ID ? NO_TEXT : index_row(compiler->index, profile).people;
       people.size;)
    if ((take_person(&people) & ~PERSON_FLAGS) == entry)
      return true;
  Compiler trial = {resources, compiler->index, compiler->query, plan_take(resources)};
  Ids people = {0};
  PUSH(people, entry);
  PUSH(trial.plan->clauses, (Clause){0});
  add_people(&trial, people);
  // If the time is up, `compile` reports it.
  DocSet *docs = match_docs(resources, trial.plan, ALL_CLAUSES, &resources->visible);
  bool used = docs && docs->count;
  set_return(resources, docs);
  plan_return(resources, trial.plan);
  return used;
}

// Most of a person's records do not repeat the ORCID, but they have the same identifier.
static void find_by_orcid(Compiler *compiler, Text value, Ids *people) {
  Arena *arena = &compiler->plan->arena;
  Ids stating = {0};
  find_entries(compiler, NO_TEXT, orcid_parse(value, arena), &stating);
  EACH (entry, stating) {
    Text id = person_id(compiler->index, person_flagged(compiler->index, *entry), arena);
    if (!id.size)
      PUSH(*people, *entry);
    else if (!ids_contain(people, *entry) && is_in_use(compiler, *entry, id))
      find_entries(compiler, id, NO_TEXT, people);
  }
  free(stating.items);
}

void add_person(Compiler *compiler, const Item *item) {
  Ids people = {0};
  if (item->kind == ITEM_ORCID)
    find_by_orcid(compiler, item->value, &people);
  else
    find_entries(compiler, item->value, NO_TEXT, &people);
  add_people(compiler, people);
}

// The word of a neighbouring item, if that could be another part of one name.
static Text neighbour(const Compiler *compiler, const Item *item, ptrdiff_t step) {
  const Query *query = compiler->query;
  ptrdiff_t number = item - query->items.items + step;
  if (number < 0 || (size_t)number >= query->items.count || item[step].kind != ITEM_WORDS ||
      item[step].word_count != 1 || item[step].negated || !(item[step].scope & SCOPE_NAME))
    return NO_TEXT;
  return plain_key(query->words.items[item[step].first_word].form, &compiler->plan->arena);
}

void add_other_names(Compiler *compiler, const Item *item) {
  const Index *index = compiler->index;
  Arena *arena = &compiler->plan->arena;
  if (!index->sections[SECTION_OTHER_NAMES].size || item->word_count > MAX_NAME_WORDS)
    return;
  Text keys[MAX_NAME_WORDS] = {0};
  size_t count = 0;
  for (size_t i = item->first_word; i < item->first_word + item->word_count; i++)
    if (!compiler->query->words.items[i].middle)
      keys[count++] = plain_key(compiler->query->words.items[i].form, arena);
  Ids profiles = {0}, people = {0};
  other_names_find(index, keys, count, NO_TEXT, &profiles);
  for (ptrdiff_t step = -2; step <= 2 && count == 1; step++) {
    Text other = step ? neighbour(compiler, item, step) : NO_TEXT;
    if (other.size)
      other_names_find(index, keys, 1, other, &profiles);
  }
  EACH (profile, profiles) {
    Text names = index_row(index, *profile).people;
    find_entries(compiler, person_id(index, take_person(&names), arena), NO_TEXT, &people);
  }
  free(profiles.items);
  if (people.count)
    add_people(compiler, people);
}
