#include "search/verify/identifier_check.h"

#include "indexer/base/threshold.h"
#include "indexer/text/doi_registrant.h"

// With fewer DOIs, an index may well not have met a publisher.
enum { TELLING_DOIS = 1000 };

static bool has_identifier(const Record *record, const Claim *claim, Part part) {
  return part == PART_DOI ? record_has_doi(record, claim->doi)
                          : text_equal_caseless(record->fields[FIELD_ARXIV], claim->arxiv);
}

static bool is_same_work(const Comparison *comparison) {
  return comparison->title.match != TITLE_OTHER && comparison->shared &&
         (title_is_right(comparison->title.match) ||
          record_kind(comparison->record) == KIND_PREPRINT);
}

// ACM numbers a paper once, and gives it a DOI in each volume that prints it: 10.1145/VOLUME.PAPER.
static bool is_acm_reprint(Text a, Text b) {
  return text_equal(text_after_last(a, '.'), text_after_last(b, '.'));
}

// A volume that two societies publish has a DOI of each.
static bool may_be_second_doi(const Shortlist *shortlist, const Candidate *meant, Text doi) {
  Text own = meant->record->fields[FIELD_DOI];
  uint32_t given = doi_registrant(doi), found = doi_registrant(own);
  if (given == found)
    return given == REGISTRANT_ACM && is_acm_reprint(doi, own);
  return (given == REGISTRANT_ACM && found == REGISTRANT_IEEE) ||
         (given == REGISTRANT_IEEE && found == REGISTRANT_ACM) ||
         coverage_stream_has_registrant(shortlist->coverage, meant->doc, given);
}

static Text unknown_doi_fault(const Shortlist *shortlist, const Candidate *meant, Arena *arena) {
  Text doi = shortlist->citation->claim.doi;
  uint32_t registrant = doi_registrant(doi);
  if (registrant == REGISTRANT_ARXIV || registrant == REGISTRANT_ACM_LIBRARY)
    return NO_TEXT;
  bool has_own = meant && meant->record->fields[FIELD_DOI].size &&
                 !meant->comparison.is_other_version && meant->comparison.venue != VENUE_OTHER &&
                 record_kind(meant->record) != KIND_PREPRINT;
  if (!coverage_has_registrant(shortlist->coverage, registrant) &&
      coverage_dois(shortlist->coverage) >= threshold(TELLING_DOIS))
    return arena_format(arena, "no publisher in the index has the prefix %.*s",
                        TEXT_ARGS(text_head(doi, text_find(doi, TEXT("/")))));
  return has_own && !may_be_second_doi(shortlist, meant, doi) ? TEXT("the record has another")
                                                              : NO_TEXT;
}

Text identifier_fault(const Shortlist *shortlist, const Candidate *meant, Part part, Arena *arena) {
  const Claim *claim = &shortlist->citation->claim;
  if (!(part == PART_DOI ? claim->doi : claim->arxiv).size)
    return NO_TEXT;
  const Candidate *owner = NULL;
  EACH (candidate, shortlist->list)
    if (has_identifier(candidate->record, claim, part)) {
      if (candidate == meant || is_same_work(&candidate->comparison))
        return NO_TEXT;
      owner = owner ? owner : candidate;
    }
  // A chapter may be cited with the DOI of its book.
  if (owner && meant &&
      text_equal(owner->record->fields[FIELD_KEY], meant->record->fields[FIELD_PART_OF]))
    return NO_TEXT;
  if (owner)
    return arena_format(arena, "it belongs to %.*s, \"%.*s\"",
                        TEXT_ARGS(owner->record->fields[FIELD_KEY]),
                        TEXT_ARGS(title_without_stop(owner->record->fields[FIELD_TITLE])));
  if (part == PART_DOI)
    return unknown_doi_fault(shortlist, meant, arena);
  return meant && meant->record->fields[FIELD_ARXIV].size ? TEXT("the record has another")
                                                          : NO_TEXT;
}
