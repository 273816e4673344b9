#include "search/verify/difference.h"

#include "indexer/base/arena_format.h"

static Text year_text(unsigned year, Arena *arena) {
  return year ? arena_format(arena, "%u", year) : NO_TEXT;
}

static Text author_reason(const NamesComparison *names, Arena *arena) {
  Text given = names->odd_given ? words_span(names->odd_given->plain) : NO_TEXT;
  Text found = names->odd_found ? words_span(names->odd_found->plain) : NO_TEXT;
  if (!names->same && !names->similar)
    return TEXT("no name is the record's");
  if (given.size && found.size)
    return arena_format(arena, "%.*s stands where the record has %.*s", TEXT_ARGS(given),
                        TEXT_ARGS(found));
  if (given.size)
    return arena_format(arena, "%.*s is not an author", TEXT_ARGS(given));
  return names->dropped ? arena_format(arena, "%.*s is missing", TEXT_ARGS(found))
                        : TEXT("the order differs");
}

static Difference author_difference(const Comparison *comparison, Arena *arena) {
  const Record *record = comparison->record;
  enum { MOST_SHOWN = 100 };
  Buffer given = {0}, found = {0};
  EACH (name, comparison->claim.names)
    buffer_printf(&given, "%s%.*s", given.count ? ", " : "", TEXT_ARGS(*name));
  buffer_add(&given, comparison->claim.et_al ? TEXT(" et al.") : NO_TEXT);
  size_t people = record_credited_count(record);
  for (size_t i = 0; i < MIN(people, MOST_SHOWN); i++)
    buffer_printf(&found, "%s%.*s", i ? ", " : "",
                  TEXT_ARGS(name_without_number(record->people.items[i].name)));
  if (people > MOST_SHOWN)
    buffer_printf(&found, " and %zu more", people - MOST_SHOWN);
  Difference difference = {arena_copy(arena, buffer_text(&given)),
                           arena_copy(arena, buffer_text(&found)),
                           author_reason(&comparison->names, arena)};
  buffer_free(&given);
  buffer_free(&found);
  return difference;
}

Difference difference_in(const Comparison *comparison, Part part, Arena *arena) {
  const Claim *claim = &comparison->claim;
  const Record *record = comparison->record;
  switch (part) {
  case PART_TITLE:
    return (Difference){claim->title, title_without_stop(record->fields[FIELD_TITLE])};
  case PART_AUTHOR:
    return author_difference(comparison, arena);
  case PART_YEAR:
    return (Difference){year_text(claim->year, arena), year_text(record->year, arena)};
  case PART_VENUE:
    return (Difference){claim->venue, record->fields[FIELD_VENUE],
                        record_kind(record) == KIND_PREPRINT
                            ? TEXT("the index has it only as a preprint")
                            : NO_TEXT};
  case PART_DOI:
    return (Difference){claim->doi,
                        comparison->is_other_version ? NO_TEXT : record->fields[FIELD_DOI]};
  default:
    return (Difference){claim->arxiv, record->fields[FIELD_ARXIV]};
  }
}
