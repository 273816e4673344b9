#include "search/people/summary.h"

#include "indexer/format/person.h"
#include "indexer/text/identifier.h"
#include "search/handles.h"
#include "search/match/same_people.h"

// Counts the records that each value stands on.
typedef struct {
  CountedValues *counted;
  Catalog places; // of the values, by their keys
  Ids last_docs;  // where each was last seen, since a name can stand twice in one record
} ValueCounter;

static void count_value(ValueCounter *counter, Text key, Text value, Text id, uint32_t doc) {
  CountedValues *counted = counter->counted;
  uint32_t place = catalog_intern(&counter->places, key);
  if (place == counted->values.count) {
    PUSH(counted->values,
         (CountedValue){arena_copy(&counted->arena, value), .id = arena_copy(&counted->arena, id)});
    PUSH(counter->last_docs, NO_ID);
  }
  counted->values.items[place].count += counter->last_docs.items[place] != doc;
  counter->last_docs.items[place] = doc;
}

static int by_value(const void *a, const void *b) {
  const CountedValue *first = a, *second = b;
  int order = text_compare(first->value, second->value);
  return order ? order : text_compare(first->id, second->id);
}

static int by_count(const void *a, const void *b) {
  const CountedValue *first = a, *second = b;
  return first->count != second->count ? COMPARE(second->count, first->count) : by_value(a, b);
}

static void finish_counting(ValueCounter *counter, int (*order)(const void *, const void *)) {
  SORT(counter->counted->values, order);
  counter->counted->total = counter->counted->values.count;
  catalog_free(&counter->places);
  free(counter->last_docs.items);
}

static void add_name(PersonSummary *person, Text name) {
  bool is_known = !name.size || text_equal(name, person->name);
  EACH (alias, person->aliases)
    is_known |= text_equal(*alias, name);
  if (!is_known && person->name.size)
    PUSH(person->aliases, arena_copy(&person->arena, name));
  else if (!is_known)
    person->name = arena_copy(&person->arena, name);
}

static void note_orcid(PersonSummary *summary, const Person *person) {
  Text orcid = person_detail(person, DETAIL_ORCID);
  if (orcid.size && (!summary->orcid.size || text_compare(orcid, summary->orcid) < 0))
    summary->orcid = arena_copy(&summary->arena, orcid);
}

bool person_read_profile(Searcher *searcher, Text id, PersonSummary *person, Error *error) {
  *person = (PersonSummary){0};
  person->id = arena_copy(&person->arena, id);
  uint32_t doc =
      id.size ? store_find_profile(searcher_resources(searcher, error)->store, id) : NO_ID;
  if (doc == NO_ID)
    return true;
  const Record *profile = searcher_read(searcher, doc, error);
  if (!profile)
    return false;
  EACH (name, profile->people) {
    add_name(person, name->name);
    note_orcid(person, name);
  }
  person->home_page = arena_copy(&person->arena, profile->fields[FIELD_URL]);
  for (Text lines = profile->fields[FIELD_AFFILIATIONS]; lines.size;)
    PUSH(person->affiliations, arena_copy(&person->arena, text_split(&lines, '\n')));
  return true;
}

static bool find_records(Searcher *searcher, Person who, const Texts *filters, Hits *records,
                         Error *error) {
  Buffer condition = {0};
  buffer_add(&condition, TEXT("person:=\""));
  for (Text rest = who.id.size ? who.id : who.name; rest.size;) {
    buffer_add(&condition, is_one_of(*rest.data, "\"\\") ? TEXT("\\") : NO_TEXT);
    buffer_add(&condition, take_bytes(&rest, 1));
  }
  buffer_add_byte(&condition, '"');
  SearchRequest request = {buffer_text(&condition), *filters, .limit = SIZE_MAX,
                           .sort = SORT_NEWEST, .literal = true};
  SearchReply reply;
  bool good = search(searcher, &request, &reply, error);
  EACH (hit, reply.hits)
    PUSH(*records, *hit);
  search_reply_free(&reply);
  buffer_free(&condition);
  return good;
}

static void count_records(const Index *index, Person who, PersonSummary *summary) {
  CountedValues own_names = {0};
  ValueCounter years = {&summary->years}, venues = {&summary->venues},
               coauthors = {&summary->coauthors}, names = {&own_names};
  Arena scratch = {0};
  bool has_own_orcid = summary->orcid.size; // from the profile
  EACH (hit, summary->records) {
    const Volume *volume = index_volume(index, hit->doc);
    Text venue = list_key(&index->venues, volume->venue);
    if (volume->year)
      count_value(&years, BYTES_OF(volume->year), text_of_number(volume->year, &(Digits){0}),
                  NO_TEXT, hit->doc);
    if (venue.size)
      count_value(&venues, venue, venue, NO_TEXT, hit->doc);
    arena_clear(&scratch);
    for (Text people = index_row(index, hit->doc).people; people.size;) {
      uint32_t entry = take_person(&people), leader = person_leader(index, entry & ~PERSON_FLAGS);
      Person person = person_read(index, entry, &scratch);
      bool is_self =
          text_equal(person.id, who.id) && (who.id.size || text_equal(person.name, who.name));
      if (is_self && !has_own_orcid)
        note_orcid(summary, &person);
      if (person.name.size && is_self)
        count_value(&names, person.name, person.name, NO_TEXT, hit->doc);
      else if (person.name.size)
        count_value(&coauthors, BYTES_OF(leader), person_name(index, person_shown(index, leader)),
                    person.id, hit->doc);
    }
  }
  finish_counting(&years, by_value);
  finish_counting(&venues, by_count);
  finish_counting(&coauthors, by_count);
  finish_counting(&names, by_count);
  EACH (name, own_names.values)
    add_name(summary, name->value);
  counted_values_free(&own_names);
  arena_free(&scratch);
}

bool person_summarize(Searcher *searcher, Person who, const Hits *records, const Texts *filters,
                      PersonSummary *summary, Error *error) {
  if (!person_read_profile(searcher, who.id, summary, error))
    return false;
  if (records)
    EACH (hit, *records)
      PUSH(summary->records, *hit);
  else if (!find_records(searcher, who, filters, &summary->records, error))
    return false;
  Resources *resources = searcher_resources(searcher, error);
  count_records(resources->index, who, summary);
  return has_time(resources);
}

void person_summary_free(PersonSummary *person) {
  free(person->aliases.items);
  free(person->affiliations.items);
  free(person->records.items);
  counted_values_free(&person->years);
  counted_values_free(&person->venues);
  counted_values_free(&person->coauthors);
  arena_free(&person->arena);
}

Text dblp_pid(Text id) {
  Text pid = person_short_id(id);
  return pid.size < id.size ? pid : NO_TEXT;
}
