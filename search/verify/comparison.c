#include "search/verify/comparison.h"

#include "indexer/text/identifier.h"

enum { MAX_TITLE_BYTES = 2000 };

static Words title_words(Text title, Arena *arena) {
  return words_of(text_clip(title, MAX_TITLE_BYTES), KEY_PLAIN, arena);
}

static Names claimed_names(const Claim *claim, Arena *arena) {
  Name *names = arena_allocate(arena, (claim->names.count + 1) * sizeof *names);
  for (size_t i = 0; i < claim->names.count; i++)
    names[i] = name_of(claim->names.items[i], arena);
  return (Names){names, claim->names.count};
}

static Names recorded_names(const Record *record, Arena *arena) {
  size_t count = 0, people = record_credited_count(record);
  Name *names = arena_allocate(arena, (people + 1) * sizeof *names);
  for (size_t i = 0; i < people; i++)
    if (record->people.items[i].name.size)
      names[count++] = name_of(record->people.items[i].name, arena);
  return (Names){names, count};
}

Citation citation_of(const Reference *reference, Arena *arena) {
  if (reference->text.size)
    return (Citation){true, running_text_of(reference->text, arena)};
  const Claim *claim = &reference->claim;
  return (Citation){.claim = *claim,
                    .title = title_words(claim->title, arena),
                    .names = claimed_names(claim, arena),
                    .venue = venue_name_of(claim->venue, arena)};
}

Kind record_kind(const Record *record) {
  static const Kind kinds[TYPE_COUNT] = {
      [TYPE_ARTICLE] = KIND_ARTICLE,         [TYPE_INPROCEEDINGS] = KIND_PAPER,
      [TYPE_INCOLLECTION] = KIND_PAPER,      [TYPE_REFERENCE] = KIND_PAPER,
      [TYPE_PROCEEDINGS] = KIND_PROCEEDINGS, [TYPE_BOOK] = KIND_BOOK,
      [TYPE_PHDTHESIS] = KIND_THESIS,        [TYPE_MASTERSTHESIS] = KIND_THESIS,
      [TYPE_REPORT] = KIND_REPORT,           [TYPE_DATA] = KIND_UNPUBLISHED};
  Text venue = record->fields[FIELD_VENUE];
  bool at_arxiv = text_equal(venue, TEXT("CoRR")) || text_skip(&venue, TEXT("arXiv")) ||
                  (!venue.size && record->fields[FIELD_ARXIV].size);
  return at_arxiv || record->type == TYPE_INFORMAL ? KIND_PREPRINT : kinds[record->type];
}

bool record_has_doi(const Record *record, Text doi) {
  for (Text rest = record_dois(record); rest.size;)
    if (text_equal_caseless(text_split(&rest, '\n'), doi))
      return true;
  return false;
}

// "29" of "29--43"; "12:1" of "12:1-12:30" gives "12".
static Text first_page(Text pages) {
  size_t size = 0;
  while (is_alnum(text_at(pages, size)))
    size++;
  return text_head(pages, size);
}

static Agreement compare_pages(Text given, Text found) {
  given = first_page(given);
  found = first_page(found);
  if (given.size && text_equal(given, found))
    return text_equal(given, TEXT("1")) ? UNSTATED : AGREES;
  // Many papers are numbered from 1 as well as within their volume.
  return !given.size || !found.size || text_equal(given, TEXT("1")) || text_equal(found, TEXT("1"))
             ? UNSTATED
             : DIFFERS;
}

// A preprint has the year of any of its revisions, which mostly end with its publication.
static Agreement compare_years(const Comparison *comparison) {
  const Claim *claim = &comparison->claim;
  unsigned given = claim->year, found = comparison->record->year;
  if (!given || !found)
    return UNSTATED;
  if (given == found)
    return AGREES;
  if (claim->kind == KIND_PREPRINT)
    return given <= found + 1 && (comparison->is_other_version || given > found) ? UNSTATED
                                                                                 : DIFFERS;
  return comparison->is_other_version ? UNSTATED : DIFFERS;
}

static VenueMatch compare_venues(const Comparison *comparison, Arena *arena) {
  const Record *record = comparison->record;
  Kind given = comparison->claim.kind, found = record_kind(record);
  if (given > KIND_PAPER || found == KIND_PROCEEDINGS)
    return given == found && given == KIND_PREPRINT ? VENUE_SAME : VENUE_UNSTATED;
  Venue venue = venue_of(record->fields[FIELD_VENUE], record->fields[FIELD_STREAM],
                         found == KIND_ARTICLE || found == KIND_PREPRINT, arena);
  VenueMatch match = venue_compare(comparison->given_venue, &venue, arena);
  // A journal may print a conference's papers as an issue that bears its name.
  Text issue = record->fields[FIELD_NUMBER];
  if (match == VENUE_OTHER && is_letter(text_at(issue, 0))) {
    venue = venue_of(issue, NO_TEXT, false, arena);
    match = venue_is_named(comparison->given_venue, &venue) ? VENUE_RELATED : match;
  }
  return match;
}

static Words family_names(Names names, Arena *arena) {
  enum { MOST = 40 };
  size_t count = MIN(names.count, MOST);
  Word *words = arena_allocate(arena, (count + 1) * sizeof *words);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (names.items[i].plain.count)
      words[kept++] = LAST(names.items[i].plain);
  return (Words){words, kept, NO_TEXT};
}

// Reads running text as a reference to this record, and compares the titles.
static Cut read_beside(const RunningText *text, Words title, Names names, Arena *arena,
                       Comparison *comparison) {
  Cut cut = running_text_cut(text, title, family_names(names, arena));
  comparison->title = title_compare(cut.title, title);
  Cut guess = running_text_guess(text);
  // A short title may also be the name of the journal in which another paper is cited.
  bool is_after_title = cut.title.count < LONG_PHRASE && guess.title.count >= LONG_PHRASE &&
                        guess.after.count >= cut.title.count + cut.after.count &&
                        !names_mentioned(names, guess.title);
  if (comparison->title.match == TITLE_OTHER || is_after_title) {
    cut = guess;
    comparison->title = title_compare(cut.title, title);
  }
  return cut;
}

Comparison compare_citation(const Citation *citation, const Record *record, Arena *arena) {
  Comparison result = {record, citation->claim, .given_venue = citation->venue};
  const Claim *claim = &result.claim;
  Words title = title_words(record->fields[FIELD_TITLE], arena), given_title = citation->title;
  Names names = recorded_names(record, arena), given_names = citation->names;
  if (citation->is_running) {
    Cut cut = read_beside(&citation->running, title, names, arena, &result);
    if (citation->needs_title && result.title.match == TITLE_OTHER)
      return result;
    result.claim = running_text_claim(&citation->running, cut, record->year, arena);
    result.given_venue = venue_name_of(claim->venue, arena);
    result.shared = names_mentioned(names, cut.before.count ? cut.before : cut.after);
    given_title = cut.title;
    given_names = claimed_names(claim, arena);
  } else {
    result.title = title_compare(given_title, title);
  }
  result.given_title = given_title;
  result.found_title = title;
  result.given_names = given_names;
  result.title_words = MIN(given_title.count, title.count);
  result.people = names.count;
  result.names = names_compare(given_names, claim->et_al, names, arena);
  // Many share a family name, so one that is only similar counts as half.
  result.shared = MAX(result.shared, result.names.same + (result.names.similar + 1) / 2);
  result.is_identified =
      record_has_doi(record, claim->doi) ||
      (claim->arxiv.size && text_equal_caseless(claim->arxiv, record->fields[FIELD_ARXIV])) ||
      (claim->key.size && text_equal(claim->key, record->fields[FIELD_KEY]));
  result.is_other_version = claim->kind > KIND_PAPER && claim->kind != record_kind(record) &&
                            !(claim->kind == KIND_UNPUBLISHED && result.is_identified);
  result.year = compare_years(&result);
  result.venue = compare_venues(&result, arena);
  result.pages = compare_pages(claim->pages, record->fields[FIELD_PAGES]);
  return result;
}
