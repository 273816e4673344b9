// People who have a query's words only in a name that is not their usual one.
#include "indexer/format/person.h"
#include "indexer/text/fold.h"
#include "indexer/text/tokenizer.h"
#include "search/handles.h"
#include "search/match/same_people.h"
#include "search/people/summary.h"
#include "search/spell/other_names.h"

static void find_profiles(const Index *index, Text name, Ids *profiles) {
  Texts keys = {0};
  Arena arena = {0};
  Buffer key = {0};
  Tokenizer tokenizer;
  for (tokenizer_start(&tokenizer, name); tokenizer_next(&tokenizer); key.count = 0) {
    fold_word(tokenizer.form, KEY_PLAIN, &key);
    PUSH(keys, arena_copy(&arena, buffer_text(&key)));
  }
  if (keys.count)
    other_names_find(index, keys.items, keys.count, NO_TEXT, profiles);
  buffer_free(&key);
  arena_free(&arena);
  free(keys.items);
}

static bool is_listed(const CountedValues *people, Text id) {
  EACH (person, people->values)
    if (text_equal(person->id, id))
      return true;
  return false;
}

bool people_add_by_aliases(Searcher *searcher, Text name, CountedValues *people, Error *error) {
  const Index *index = searcher_resources(searcher, error)->index;
  Ids profiles = {0};
  if (people->values.count == people->total)
    find_profiles(index, name, &profiles);
  bool good = true;
  EACH (profile, profiles) {
    Text names = index_row(index, *profile).people;
    uint32_t entry = take_person(&names);
    Person who = person_read(index, entry, &people->arena);
    if (!good || is_listed(people, who.id))
      continue;
    PersonSummary person;
    good = person_summarize(searcher, who, NULL, &(Texts){0}, &person, error);
    if (good && person.records.count) {
      PUSH(people->values, (CountedValue){who.name, (uint32_t)person.records.count,
                                          person_leader(index, entry & ~PERSON_FLAGS), who.id});
      people->total++;
    }
    person_summary_free(&person);
  }
  free(profiles.items);
  return good;
}
