#include "search/verify/versions.h"

#include "indexer/text/doi_registrant.h"

// Looks for the given name in the titles of the venue's proceedings. UNSTATED if there are none.
static bool compare_proceedings(Shortlist *shortlist, const Candidate *candidate,
                                Agreement *agreement) {
  Resources *resources = shortlist->resources;
  Ids docs = {0};
  coverage_proceedings(shortlist->coverage, candidate->doc, &docs);
  uint32_t own = store_find(resources->store, FIELD_KEY, candidate->record->fields[FIELD_PART_OF],
                            resources->index->visible);
  if (own != NO_ID)
    PUSH(docs, own);
  bool good = true;
  *agreement = UNSTATED;
  for (size_t i = 0; good && i < docs.count && *agreement != AGREES; i++) {
    const Record *volume = store_read(resources->store, docs.items[i], resources->error);
    good = volume;
    if (good)
      *agreement = venue_is_in_title(candidate->comparison.given_venue,
                                     venue_name_of(volume->fields[FIELD_TITLE], shortlist->arena))
                       ? AGREES
                       : DIFFERS;
  }
  free(docs.items);
  return good;
}

// A journal's version comes after a conference's.
static bool may_be_other_version(const Comparison *comparison) {
  const Claim *claim = &comparison->claim;
  const Record *record = comparison->record;
  Kind found = record_kind(record);
  if (!comparison->shared || comparison->is_identified || comparison->pages == AGREES ||
      !claim->year)
    return false;
  return claim->kind == KIND_ARTICLE
             ? found == KIND_PAPER && claim->year >= record->year
             : claim->kind == KIND_PAPER && found == KIND_ARTICLE && claim->year <= record->year;
}

static bool is_bare_subject(VenueName name) {
  EACH (term, name)
    if (term->is_acronym || term->role == ROLE_EVENT || term->role == ROLE_JOURNAL)
      return false;
  return true;
}

// Such as "WOOT 2011: Fifth Workshop on Offensive Technologies".
static bool is_named_workshop(VenueName name) {
  for (size_t i = 0; i < name.count; i++)
    if (name.items[i].is_acronym && name.items[i].role == ROLE_SUBJECT &&
        name.items[i].starts_part && (i + 1 == name.count || name.items[i + 1].starts_part))
      return venue_name_has_key(name, TEXT("workshop"));
  return false;
}

// A workshop's papers may be filed under the conference that hosted it.
static bool may_be_hosted(const Comparison *comparison) {
  return comparison->year == AGREES && comparison->pages != DIFFERS &&
         record_kind(comparison->record) == KIND_PAPER && !is_wrong(comparison, PART_AUTHOR) &&
         is_named_workshop(comparison->given_venue);
}

// Springer calls a conference's volume by its subject alone, which only the volume's record
// could confirm. And a journal may print a conference's papers.
static bool may_be_other_name(const Comparison *comparison, Agreement proceedings) {
  if (comparison->year != AGREES || comparison->claim.kind != KIND_PAPER)
    return false;
  if (record_kind(comparison->record) != KIND_PAPER)
    return text_starts(comparison->record->fields[FIELD_VENUE], TEXT("Proc.")) &&
           !is_letter(text_at(comparison->record->fields[FIELD_NUMBER], 0));
  return proceedings == UNSTATED && is_bare_subject(comparison->given_venue) &&
         comparison->pages != DIFFERS &&
         (doi_registrant(comparison->claim.doi) == REGISTRANT_SPRINGER ||
          doi_registrant(comparison->record->fields[FIELD_DOI]) == REGISTRANT_SPRINGER);
}

static bool has_other_place(const Comparison *comparison) {
  Text given = comparison->claim.volume, found = comparison->record->fields[FIELD_VOLUME];
  return !comparison->is_identified && comparison->pages != AGREES &&
         (comparison->pages == DIFFERS || (given.size && !text_equal(given, found)));
}

// A reference with a place of its own is taken at its word where the index cannot know better.
// Elsewhere it is neither confirmed nor corrected.
static void allow_for_version(Shortlist *shortlist, Candidate *candidate) {
  // With fewer records of a venue and year, an index most likely has only some.
  enum { WHOLE_YEAR = 15 };
  Comparison *comparison = &candidate->comparison;
  const Claim *claim = &comparison->claim;
  bool has_place = claim->pages.size || claim->volume.size;
  if (has_place &&
      coverage_of(shortlist->coverage, comparison->given_venue, claim->year).records < WHOLE_YEAR) {
    comparison->venue = VENUE_UNSTATED;
    comparison->year = UNSTATED;
    comparison->is_other_version = true;
  } else {
    candidate->is_doubtful = has_place || comparison->year == DIFFERS;
  }
}

bool reconsider_venue(Shortlist *shortlist, Candidate *candidate) {
  Comparison *comparison = &candidate->comparison;
  Agreement proceedings = UNSTATED;
  if (record_kind(candidate->record) == KIND_PAPER &&
      !compare_proceedings(shortlist, candidate, &proceedings))
    return false;
  if (proceedings == AGREES) {
    comparison->venue = VENUE_RELATED;
  } else if ((may_be_other_name(comparison, proceedings) || may_be_hosted(comparison)) &&
             !coverage_of(shortlist->coverage, comparison->given_venue, comparison->claim.year)
                  .records) {
    comparison->venue = VENUE_UNSTATED;
    candidate->note = "The index has it under another venue, which may be this one or its host.";
  } else if (may_be_other_version(comparison)) {
    allow_for_version(shortlist, candidate);
  } else {
    candidate->is_doubtful = comparison->year == DIFFERS && has_other_place(comparison);
  }
  return true;
}

// A title may change on the way to print, but then all else must fit.
static bool is_published_as(const Comparison *preprint, const Comparison *other) {
  enum { MOST_YEARS = 3 };
  const float very_like = 0.85F;
  Kind kind = record_kind(other->record);
  unsigned year = preprint->record->year;
  if ((kind != KIND_ARTICLE && kind != KIND_PAPER) || !shares_most_authors(other))
    return false;
  return title_is_right(other->title.match) ||
         (other->title.likeness >= very_like && !other->title.is_sequel &&
          other->names.same == other->people && other->record->year >= year &&
          other->record->year <= year + MOST_YEARS);
}

static const Candidate *best_published(const Shortlist *shortlist, size_t preprint) {
  const Candidate *best = NULL;
  EACH (other, shortlist->list) {
    if (!is_published_as(&shortlist->list.items[preprint].comparison, &other->comparison))
      continue;
    int order = best ? COMPARE(other->comparison.title.match, best->comparison.title.match) : 1;
    if (order > 0 || (!order && other->record->year < best->record->year))
      best = other;
  }
  return best;
}

bool find_published(Shortlist *shortlist, size_t preprint, uint32_t *published) {
  bool good = shortlist_add_titled(shortlist,
                                   shortlist->list.items[preprint].record->fields[FIELD_TITLE]) &&
              (best_published(shortlist, preprint) || shortlist_add_nearest(shortlist));
  const Candidate *best = best_published(shortlist, preprint);
  *published = best ? best->doc : NO_ID;
  return good;
}
