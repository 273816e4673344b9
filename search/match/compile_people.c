// Conditions on people -> atoms.
#include "indexer/format/person.h"
#include "indexer/text/identifier.h"
#include "search/match/compiler.h"

// The rarest word of each of the person's names leads to the docs.
void add_person(Compiler *compiler, const Item *item) {
  Text id = person_short_id(item->value);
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
