#include "search/match/facets.h"

#include "search/handles.h"
#include "search/match/same_people.h"

const char *const facet_names[FACET_COUNT] = {"author", "venue", "year", "type"};

bool facets_parse(Text list, unsigned *facets, Error *error) {
  *facets = 0;
  while (list.size) {
    int facet;
    if (!choose_name("facets", text_trim(text_split(&list, ',')), facet_names, FACET_COUNT, &facet,
                     error))
      return false;
    *facets |= 1U << facet;
  }
  return true;
}

void counted_values_free(CountedValues *values) {
  free(values->values.items);
  arena_free(&values->arena);
  *values = (CountedValues){0};
}

void counted_values_add_person(CountedValues *values, const Index *index, Counted person) {
  uint32_t flagged = person_shown(index, person.id);
  PUSH(values->values, (CountedValue){person_name(index, flagged), person.count, person.id,
                                      person_id(index, flagged, &values->arena)});
}

static int commonest_first(const void *a, const void *b) {
  const CountedValue *first = a, *second = b;
  return first->count != second->count ? COMPARE(second->count, first->count)
                                       : text_compare(first->value, second->value);
}

static CountedValues values_of(const Index *index, const Facets *facets, Facet facet) {
  CountedValues list = {0};
  if (facet == FACET_YEAR) {
    for (unsigned year = FIRST_YEAR; year <= LAST_YEAR; year++)
      if (facets->years[year - FIRST_YEAR])
        PUSH(list.values,
             (CountedValue){arena_copy(&list.arena, text_of_number(year, &(Digits){0})),
                            facets->years[year - FIRST_YEAR], year});
  } else if (facet == FACET_TYPE) {
    for (RecordType type = 0; type < TYPE_COUNT; type++)
      if (facets->types[type])
        PUSH(list.values, (CountedValue){text_of(type_names[type]), facets->types[type], type});
    SORT(list.values, commonest_first);
  } else if (facet == FACET_AUTHOR) {
    for (size_t i = 0; i < FACET_VALUES && facets->authors[i].count; i++)
      counted_values_add_person(&list, index, facets->authors[i]);
  } else {
    for (const Counted *top = facets->venues; top < facets->venues + FACET_VALUES && top->count;
         top++)
      PUSH(list.values, (CountedValue){list_key(&index->venues, top->id), top->count, top->id});
  }
  list.total = list.values.count;
  return list;
}

bool count_facets(const Matches *matches, unsigned wanted, CountedValues values[FACET_COUNT]) {
  if (!wanted)
    return true;
  Resources *resources = matches->resources;
  if (!has_time(resources))
    return false;
  Facets facets;
  tally_facets(&resources->tally, matches->docs, &resources->visible, wanted & 1U << FACET_AUTHOR,
               &facets);
  for (Facet facet = 0; facet < FACET_COUNT; facet++)
    if (wanted & 1U << facet)
      values[facet] = values_of(resources->index, &facets, facet);
  return had_time(resources);
}

CountedValues pubdex_sources(const Pubdex *pubdex) {
  const Index *index = pubdex->index;
  uint32_t *counts = NEW(uint32_t, index->labels.count);
  for (size_t i = 0; i < index->volumes.count; i++) {
    uint32_t label = volume_label_id(index, &index->volumes.items[i], FIELD_SOURCE);
    if (label < index->labels.count)
      counts[label] += index->volume_counts[i];
  }
  CountedValues sources = {0};
  for (uint32_t label = 0; label < index->labels.count; label++)
    if (counts[label])
      PUSH(sources.values, (CountedValue){list_key(&index->labels, label), counts[label], label});
  free(counts);
  sources.total = sources.values.count;
  return sources;
}
