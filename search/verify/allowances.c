#include "search/verify/allowances.h"

#include "indexer/format/lexicon.h"
#include "search/verify/alignment.h"

// A misprint is a long word that is within two slips of one so many times as common.
enum { MIN_MISPRINTED_BYTES = 5, MOST_SLIPS = 2, RARER = 100, MOST_ALIASED_PEOPLE = 100 };

static uint64_t records_with(const Index *index, Text key) {
  return lexicon_count(index, lexicon_find(index, key)).anywhere;
}

static bool has_only_misprints(const Index *index, Words given, Words found) {
  if (given.count != found.count)
    return false;
  for (size_t i = 0; i < given.count; i++) {
    Text right = given.items[i].key, printed = found.items[i].key;
    if (!text_equal(right, printed) &&
        (printed.size < MIN_MISPRINTED_BYTES || edit_distance(right, printed) > MOST_SLIPS ||
         text_starts(right, printed) || text_starts(printed, right) ||
         records_with(index, printed) > 1 + records_with(index, right) / RARER ||
         records_with(index, right) < RARER))
      return false;
  }
  return true;
}

static bool is_given(const Comparison *comparison, Text name, Arena *arena) {
  Name other = name_of(name, arena);
  for (size_t i = 0; i < MIN(comparison->given_names.count, MOST_ALIASED_PEOPLE); i++)
    if (is_same_name(&comparison->given_names.items[i], &other))
      return true;
  return false;
}

// Calls each of the record's people by the name that the reference has, if that is one of theirs.
static bool use_other_names(Shortlist *shortlist, Candidate *candidate) {
  Resources *resources = shortlist->resources;
  bool is_renamed = false;
  for (size_t i = 0; i < MIN(candidate->record->people.count, MOST_ALIASED_PEOPLE); i++) {
    Person *person = &candidate->record->people.items[i];
    uint32_t doc = person->id.size ? store_find_profile(resources->store, person->id) : NO_ID;
    if (doc == NO_ID || is_given(&candidate->comparison, person->name, shortlist->arena))
      continue;
    const Record *profile = store_read(resources->store, doc, resources->error);
    if (!profile)
      return false;
    EACH (other, profile->people)
      if (is_given(&candidate->comparison, other->name, shortlist->arena)) {
        person->name = arena_copy(shortlist->arena, other->name);
        is_renamed = true;
      }
  }
  if (is_renamed)
    candidate->comparison =
        compare_citation(shortlist->citation, candidate->record, shortlist->arena);
  return true;
}

bool allow_for_record(Shortlist *shortlist, Candidate *candidate) {
  Comparison *comparison = &candidate->comparison;
  if (comparison->title.match != TITLE_OTHER && comparison->names.odd_given &&
      !use_other_names(shortlist, candidate))
    return false;
  if (comparison->title.match == TITLE_MISSPELT &&
      has_only_misprints(shortlist->resources->index, comparison->given_title,
                         comparison->found_title))
    candidate->note = "The record's title seems to have a misprint.";
  else if (comparison->title.match == TITLE_EXTENDED && comparison->pages == AGREES)
    candidate->note = "The record has no subtitle, so the entry's is not checked.";
  if (candidate->note)
    comparison->title = (TitleComparison){TITLE_SHORTENED, 1};
  return true;
}
