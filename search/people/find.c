// From what somebody typed to the people who may be meant.
#include "indexer/format/bylines.h"
#include "indexer/format/person.h"
#include "indexer/text/fold.h"
#include "indexer/text/identifier.h"
#include "indexer/text/names.h"
#include "search/handles.h"
#include "search/match/matches.h"
#include "search/people/summary.h"

// A part of a name, such as Wang, may fit a hundred thousand people.
enum { MAX_PARTLY_NAMED = 50 };

typedef struct {
  Searcher *searcher;
  const Texts *filters;
  Error *error;
  Catalog candidates;   // by identifier or else name; the payload is the name, in the latter case
  VECTOR(Hits) seen_on; // for the first candidates: the records that have the name sought
  size_t unlisted;
  Arena arena;
} Finder;

// What a person must have to be meant: this ORCID, or else this name.
typedef struct {
  Text orcid;
  Text name;
  Text folded_name; // without dblp's homonym number
  Text number;      // that number, if the name has one
  Buffer scratch;
} Wanted;

// Returns its number.
static uint32_t add_candidate(Finder *finder, Text name, Text id) {
  Text key = id.size ? id : name;
  uint32_t number = catalog_find(&finder->candidates, key);
  return number != NO_ID ? number : catalog_add(&finder->candidates, key, id.size ? NO_TEXT : name);
}

static bool is_wanted(Wanted *wanted, const Person *person) {
  if (wanted->orcid.size)
    return text_equal(person_detail(person, DETAIL_ORCID), wanted->orcid) ||
           text_ends(person->id, wanted->orcid);
  wanted->scratch.count = 0;
  fold_title(name_without_number(person->name), &wanted->scratch);
  return text_equal(buffer_text(&wanted->scratch), wanted->folded_name) &&
         (!wanted->number.size || text_equal(wanted->number, name_number(person->name)));
}

static bool add_from_profiles(Finder *finder, Wanted *wanted) {
  Resources *resources = searcher_resources(finder->searcher, finder->error);
  const Index *index = resources->index;
  Ids docs = {0};
  if (wanted->orcid.size) {
    id_table_find(&index->by_person_id, text_hash(wanted->orcid, 0), index->people.count, &docs);
    EACH (number, docs) // The table has people, which lead to their profiles.
      *number = store_find_profile(
          resources->store, person_id(index, person_flagged(index, *number), &finder->arena));
  } else {
    id_table_find(&index->by_title, text_hash(wanted->folded_name, 0), index->counts.docs, &docs);
  }
  bool good = true;
  EACH (doc, docs) {
    if (!good || *doc == NO_ID || !bitset_has(index->profiles, *doc))
      continue;
    const Record *profile = store_read(resources->store, *doc, finder->error);
    good = profile;
    for (size_t i = 0; profile && i < profile->people.count; i++)
      if (is_wanted(wanted, &profile->people.items[i]))
        add_candidate(finder, NO_TEXT, profile->fields[FIELD_IRI]);
  }
  free(docs.items);
  return good;
}

static void note_seen(Finder *finder, uint32_t candidate, uint32_t doc) {
  if (candidate == finder->seen_on.count)
    PUSH(finder->seen_on, (Hits){0});
  Hits *records = &finder->seen_on.items[candidate];
  if (!records->count || LAST(*records).doc != doc)
    PUSH(*records, (Hit){doc});
}

// Most people on the records of a common name are coauthors, who turn up again and again. `others`
// has those who are known not to be wanted.
static void add_from_bylines(Finder *finder, Wanted *wanted, const Index *index,
                             const Bylines *some, uint64_t *others) {
  enum { ENDS_AHEAD = 16, NAMES_AHEAD = 8 };
  const uint32_t *entries = some->people.items;
  Ids places = {0};
  for (uint32_t i = 0; i < some->people.count; i++)
    if (!bitset_has(others, MIN(entries[i] & ~PERSON_FLAGS, index->people.count)))
      PUSH(places, i);
  EACH (place, places) {
    if (places.items + places.count - place > ENDS_AHEAD) {
      prefetch(&index->people.ends[entries[place[ENDS_AHEAD]] & ~PERSON_FLAGS]);
      people_prefetch(index, BYTES_OF(entries[place[NAMES_AHEAD]]));
    }
    uint32_t entry = entries[*place];
    Person person = wanted->orcid.size ? person_read(index, entry, &finder->arena)
                                       : (Person){person_name(index, entry)};
    if (!is_wanted(wanted, &person)) {
      bitset_add(others, MIN(entry & ~PERSON_FLAGS, index->people.count));
      continue;
    }
    uint32_t candidate =
        add_candidate(finder, person.name, person_id(index, entry, &finder->arena));
    if (!wanted->orcid.size)
      note_seen(finder, candidate, some->docs[some->owners.items[*place]]);
  }
  free(places.items);
}

static bool add_from_records(Finder *finder, Wanted *wanted, const Matches *matches) {
  const Index *index = matches->resources->index;
  const DocSet *docs = matches->docs;
  uint64_t *others = NEW(uint64_t, bitset_blocks(index->people.count + 1));
  Bylines some = {0};
  while (has_time(matches->resources) &&
         (some.count = doc_set_list(docs, &some.next_doc, docs->end, some.docs, BYLINE_DOCS))) {
    bylines_read(index, &some);
    add_from_bylines(finder, wanted, index, &some, others);
  }
  bylines_free(&some);
  free(others);
  return has_time(matches->resources);
}

static bool add_partly_named(Finder *finder, Text name, Matches *matches) {
  CountedValues named;
  bool good =
      matches_suggest(matches, SUGGEST_AUTHORS, MAX_PARTLY_NAMED, true, &named, finder->error) &&
      people_add_by_aliases(finder->searcher, name, &named, finder->error);
  EACH (person, named.values)
    add_candidate(finder, person->value, person->id);
  finder->unlisted = named.total - named.values.count;
  counted_values_free(&named);
  return good;
}

// Whoever has all of a name is meant. Only if nobody has are those who have its words.
static bool add_wanted(Finder *finder, Wanted *wanted, Text condition) {
  SearchReply reply;
  SearchRequest request = {condition, *finder->filters, .literal = true};
  bool good = search(finder->searcher, &request, &reply, finder->error) &&
              add_from_records(finder, wanted, reply.matches);
  // The profiles come last, so that one of somebody without records here hides nobody.
  if (good && !finder->candidates.ends.count && !wanted->orcid.size)
    good = add_partly_named(finder, wanted->name, reply.matches);
  good = good && add_from_profiles(finder, wanted);
  search_reply_free(&reply);
  buffer_free(&wanted->scratch);
  return good;
}

static bool add_by_name(Finder *finder, Text name) {
  NameParts parts;
  if (name_parse_inverted(name, &parts))
    name = name_join(parts, &finder->arena);
  Buffer folded = {0}, condition = {0};
  fold_title(name_without_number(name), &folded);
  buffer_add(&condition, TEXT("author:\""));
  for (size_t i = 0; i < name.size; i++)
    buffer_add_byte(&condition, name.data[i] == '"' ? ' ' : name.data[i]);
  buffer_add_byte(&condition, '"');
  Wanted wanted = {.name = name, .folded_name = buffer_text(&folded), .number = name_number(name)};
  bool good = add_wanted(finder, &wanted, buffer_text(&condition));
  buffer_free(&folded);
  buffer_free(&condition);
  return good;
}

// dblp's addresses of a person have several hosts and endings.
static void add_by_id(Finder *finder, Text id) {
  size_t folder = text_find(id, TEXT("/pid/"));
  Text pid = id;
  if (folder < id.size && text_contains(text_head(id, folder), TEXT("dblp.")))
    pid = text_from(id, folder + TEXT("/pid/").size);
  text_skip(&pid, TEXT("pid:"));
  text_skip(&pid, TEXT("homepages/"));
  text_drop(&pid, TEXT(".html"));
  add_candidate(finder, NO_TEXT,
                text_count(pid, ':') ? id : arena_join(&finder->arena, TEXT(DBLP_PEOPLE), pid));
}

static bool add_candidates(Finder *finder, const PersonQuery *query) {
  Text text = query->kind == BY_NAME ? query->text : text_trim(query->text);
  Text orcid = query->kind == BY_ANYTHING ? orcid_parse(text, &finder->arena) : NO_TEXT;
  bool looks_like_id = !text_count(text, ' ') && (text_count(text, '/') || text_count(text, ':'));
  if (!text.size)
    return true;
  if (orcid.size)
    return add_wanted(finder, &(Wanted){orcid}, arena_join(&finder->arena, TEXT("orcid:"), orcid));
  if (query->kind == BY_NAME)
    add_candidate(finder, text, NO_TEXT);
  else if (query->kind == BY_ID || looks_like_id)
    add_by_id(finder, text);
  else
    return add_by_name(finder, text);
  return true;
}

// If so, a search for that name has seen all the person's records. With hundreds of namesakes, a
// search for each would take too long.
static bool has_one_name(const Index *index, Person who) {
  Ids entries = {0};
  if (who.id.size)
    id_table_find(&index->by_person_id, text_hash(person_short_id(who.id), 0), index->people.count,
                  &entries);
  bool same = true;
  EACH (entry, entries)
    same &= person_namesake(index, person_flagged(index, *entry)) ==
            person_namesake(index, person_flagged(index, *entries.items));
  free(entries.items);
  return same;
}

static int most_records_first(const void *a, const void *b) {
  const PersonSummary *first = a, *second = b;
  int order = COMPARE(second->records.count, first->records.count);
  order = order ? order : text_compare(first->name, second->name);
  return order ? order : text_compare(first->id, second->id);
}

bool people_find(Searcher *searcher, const PersonQuery *query, People *people, Error *error) {
  *people = (People){0};
  Finder finder = {searcher, &query->filters, error};
  bool good = add_candidates(&finder, query);
  // Under a filter, only the people of its records exist.
  bool needs_records = query->filters.count || searcher->pubdex->restriction;
  List candidates = catalog_list(&finder.candidates);
  for (uint32_t i = 0; good && i < candidates.count; i++) {
    Text name = list_payload(&candidates, i);
    Person who = {name, name.size ? NO_TEXT : list_key(&candidates, i)};
    PersonSummary person;
    bool is_seen = i < finder.seen_on.count && has_one_name(searcher->pubdex->index, who);
    good = person_summarize(searcher, who, is_seen ? &finder.seen_on.items[i] : NULL,
                            &query->filters, &person, error);
    if (good && (person.name.size || person.records.count) &&
        (person.records.count || !needs_records))
      PUSH(people->list, person);
    else
      person_summary_free(&person);
  }
  SORT(people->list, most_records_first);
  people->total = people->list.count + finder.unlisted;
  EACH (records, finder.seen_on)
    free(records->items);
  free(finder.seen_on.items);
  catalog_free(&finder.candidates);
  arena_free(&finder.arena);
  return good;
}

void people_free(People *people) {
  EACH (person, people->list)
    person_summary_free(person);
  free(people->list.items);
}
