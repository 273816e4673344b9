#include "indexer/read/dblp_xml/person_ids.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/format/person.h"
#include "indexer/text/identifier.h"

enum { PEOPLE_A_TASK = 1 << 14, PREFETCH_AHEAD = 8 };

void person_ids_pack(const Record *profile, Buffer *names) {
  EACH (person, profile->people) {
    buffer_add_sized(names, person->name);
    buffer_add_sized(names, text_from(person->id, TEXT(DBLP_PEOPLE).size));
  }
}

void person_ids_learn(PersonIds *ids, Text names) {
  Text ahead = names;
  for (size_t count = 0; names.size; count++) {
    catalog_prefetch(&ids->pids, take_sized(&ahead));
    take_sized(&ahead);
    if (count < PREFETCH_AHEAD)
      continue;
    Text name = take_sized(&names), pid = take_sized(&names);
    if (catalog_find(&ids->pids, name) == NO_ID)
      catalog_add(&ids->pids, name, pid);
  }
}

static Text iri_of(const PersonIds *ids, Text name, Arena *arena) {
  List list = catalog_list(&ids->pids);
  uint32_t number = catalog_find(&ids->pids, name);
  return number == NO_ID ? NO_TEXT
                         : arena_join(arena, TEXT(DBLP_PEOPLE), list_payload(&list, number));
}

bool person_ids_fill(const PersonIds *ids, Record *record) {
  bool all = true;
  EACH (person, record->people)
    catalog_prefetch(&ids->pids, person->name);
  EACH (person, record->people) {
    if (!person->id.size)
      person->id = iri_of(ids, person->name, &record->arena);
    all &= person->id.size > 0;
  }
  return all;
}

typedef struct {
  PersonIds *ids;
  const Index *old;
} Comparison;

static bool compare_some(Task *task) {
  const Comparison *comparison = task->shared;
  PersonIds *ids = comparison->ids;
  const Index *old = comparison->old;
  uint32_t first = (uint32_t)task->number * PEOPLE_A_TASK,
           end = MIN(first + PEOPLE_A_TASK, old->people.count);
  Arena arena = {0};
  for (uint32_t number = first; number < end; number++) {
    catalog_prefetch(&ids->pids, list_key(&old->people, number + PREFETCH_AHEAD));
    arena_clear(&arena);
    Person person = person_read(old, person_flagged(old, number), &arena);
    if (!text_equal(person.id, iri_of(ids, person.name, &arena)))
      bitset_add(ids->changed, number);
    if (!person.id.size)
      bitset_add(ids->unidentified, number);
  }
  arena_free(&arena);
  return true;
}

void person_ids_compare(PersonIds *ids, const Index *old, unsigned workers) {
  ids->changed = NEW(uint64_t, bitset_blocks(old->people.count));
  ids->unidentified = NEW(uint64_t, bitset_blocks(old->people.count));
  parallel_run((old->people.count + PEOPLE_A_TASK - 1) / PEOPLE_A_TASK, workers, compare_some,
               &(Comparison){ids, old}, &(Error){0});
}

bool person_ids_hold(const PersonIds *ids, const Index *old, uint32_t doc, bool *identified) {
  bool all = true;
  for (Text people = index_row(old, doc).people; people.size;) {
    uint32_t number = take_person(&people) & ~PERSON_FLAGS;
    if (number >= old->people.count || bitset_has(ids->changed, number))
      return false;
    all &= !bitset_has(ids->unidentified, number);
  }
  *identified &= all;
  return true;
}

void person_ids_free(PersonIds *ids) {
  catalog_free(&ids->pids);
  free(ids->changed);
  free(ids->unidentified);
}
