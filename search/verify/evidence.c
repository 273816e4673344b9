#include "search/verify/evidence.h"

// A title of so many words is seldom that of two unrelated works.
enum { TELLING_WORDS = 5 };
static const float VERY_LIKE = 0.8F, STEP = 0.04F;

bool shares_most_authors(const Comparison *comparison) {
  size_t given = comparison->claim.names.count;
  size_t people = comparison->claim.et_al ? given : MAX(given, comparison->people);
  return comparison->shared && comparison->shared * 2 > people;
}

static bool is_placed_alike(const Comparison *comparison) {
  return comparison->year == AGREES && comparison->venue >= VENUE_RELATED;
}

static bool is_placed_elsewhere(const Comparison *comparison) {
  return comparison->year == DIFFERS && comparison->venue == VENUE_OTHER;
}

static bool is_uncontradicted(const Comparison *comparison) {
  return comparison->year != DIFFERS && comparison->venue != VENUE_OTHER &&
         comparison->pages != DIFFERS && !comparison->is_other_version;
}

static bool is_meant_by_title(const Comparison *comparison) {
  bool is_telling = comparison->title_words >= TELLING_WORDS;
  if (comparison->shared)
    return comparison->title.match == TITLE_SAME || is_telling || !is_placed_elsewhere(comparison);
  if (comparison->is_identified || (is_placed_alike(comparison) && comparison->pages != DIFFERS))
    return true;
  if (!comparison->people || !comparison->claim.names.count)
    return (is_telling || comparison->year == AGREES) && comparison->title.match == TITLE_SAME;
  return is_telling && comparison->title.match == TITLE_SAME &&
         (comparison->claim.kind <= KIND_PREPRINT && comparison->pages != DIFFERS);
}

bool is_meant(const Comparison *comparison) {
  TitleMatch title = comparison->title.match;
  if (title_is_right(title))
    return is_meant_by_title(comparison);
  bool has_authors = shares_most_authors(comparison);
  if (comparison->is_identified)
    return title != TITLE_OTHER || has_authors || !comparison->claim.title.size;
  if (title == TITLE_OTHER)
    return has_authors && is_placed_alike(comparison) && comparison->pages == AGREES;
  if (comparison->title.is_sequel && comparison->pages != AGREES)
    return false;
  // The same people often write several papers with much the same title.
  if (title == TITLE_MISSPELT)
    return comparison->shared && !is_placed_elsewhere(comparison) && !comparison->is_other_version;
  return has_authors && is_uncontradicted(comparison) &&
         (is_placed_alike(comparison) || comparison->title.likeness >= VERY_LIKE ||
          title >= TITLE_EXTENDED);
}

bool is_surely_meant(const Comparison *comparison) {
  TitleMatch title = comparison->title.match;
  if (comparison->is_identified && title != TITLE_OTHER)
    return comparison->shared || title_is_right(title);
  if (!comparison->shared || title == TITLE_OTHER)
    return title == TITLE_SAME && is_placed_alike(comparison) &&
           comparison->title_words >= TELLING_WORDS && comparison->pages != DIFFERS;
  if (title == TITLE_SAME)
    return !is_placed_elsewhere(comparison);
  if (comparison->title.is_sequel || comparison->year == DIFFERS || comparison->pages == DIFFERS)
    return false;
  if (title > TITLE_EXTENDED)
    return true;
  // Each thing that agrees allows for a little more that is changed in the title.
  float support = (float)(MIN(comparison->shared, 3) - 1) + (float)(comparison->year == AGREES) +
                  (float)(comparison->venue >= VENUE_RELATED);
  return is_uncontradicted(comparison) && comparison->title_words >= LONG_PHRASE &&
         comparison->title.likeness >= VERY_LIKE + STEP * (1 - support);
}

static bool has_wrong_authors(const Comparison *comparison) {
  const NamesComparison *names = &comparison->names;
  if (!comparison->people || !comparison->claim.names.count)
    return false;
  // Authors join a work and change places between its versions.
  if (comparison->is_other_version)
    return comparison->claim.kind == KIND_PREPRINT ? names->invented || names->similar
                                                   : !comparison->shared;
  // Copies of dblp in other vocabularies do not state the order.
  return names->invented || names->similar || names->dropped ||
         (names->out_of_order && comparison->record->authority != AUTHORITY_DBLP_COPY);
}

bool is_wrong(const Comparison *comparison, Part part) {
  switch (part) {
  case PART_TITLE:
    return comparison->claim.title.size && !title_is_right(comparison->title.match);
  case PART_AUTHOR:
    return has_wrong_authors(comparison);
  case PART_YEAR:
    return comparison->year == DIFFERS;
  case PART_VENUE:
    return comparison->venue == VENUE_OTHER;
  default:
    return false;
  }
}

// Other people or another version count most, then the wrong parts. The small terms break ties.
unsigned distance_of(const Comparison *comparison) {
  static const unsigned of_part[] = {
      [PART_TITLE] = 20, [PART_AUTHOR] = 15, [PART_YEAR] = 20, [PART_VENUE] = 25};
  Kind given = comparison->claim.kind, found = record_kind(comparison->record);
  unsigned distance = 0;
  for (Part part = 0; part < COUNT(of_part); part++)
    distance += is_wrong(comparison, part) ? of_part[part] : 0;
  distance += (unsigned)(60 * (1 - comparison->title.likeness));
  distance += comparison->shared || !comparison->claim.names.count ? 0 : 60;
  distance += comparison->is_other_version ? 45 : 0;
  distance += found == KIND_PREPRINT && comparison->venue == VENUE_OTHER ? 30 : 0;
  distance += comparison->is_identified ? 0 : 8;
  distance += (unsigned)(AGREES - comparison->pages) * 4;
  distance += comparison->title.match == TITLE_SAME ? 0 : 2;
  distance += comparison->venue == VENUE_SAME ? 0 : comparison->venue == VENUE_RELATED ? 2 : 4;
  distance += comparison->year == AGREES ? 0 : 2;
  return distance + (given == found ? 0 : 1);
}
