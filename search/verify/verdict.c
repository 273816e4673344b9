#include "search/verify/verdict.h"

#include "indexer/base/figure.h"
#include "search/verify/identifier_check.h"
#include "search/verify/versions.h"

void verdict_add_note(Verdict *verdict, Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  PUSH(verdict->notes, arena_format_list(arena, format, arguments));
  va_end(arguments);
}

void verdict_free(Verdict *verdict) {
  free(verdict->notes.items);
  free(verdict->fixed.items);
}

// Says whether the index would have such a publication. True if it covers that venue and year.
static bool note_coverage(const Shortlist *shortlist, const Claim *claim, Arena *arena,
                          Verdict *verdict) {
  static const char *const seldom_held[] = {
      [KIND_REPORT] = "reports", [KIND_THESIS] = "theses", [KIND_BOOK] = "books"};
  if (claim->kind < COUNT(seldom_held) && seldom_held[claim->kind]) {
    verdict_add_note(verdict, arena, "An index of papers lacks most %s.", seldom_held[claim->kind]);
    return false;
  }
  Text venue = claim->kind == KIND_PREPRINT ? TEXT("CoRR") : claim->venue;
  Covered covered =
      coverage_of(shortlist->coverage, venue_name_of(venue, shortlist->arena), claim->year);
  Text year = claim->year ? arena_format(shortlist->arena, "%u", claim->year) : NO_TEXT;
  if (!venue.size)
    verdict_add_note(verdict, arena, "The entry names no venue.");
  else if (!covered.name.size)
    verdict_add_note(verdict, arena, "The index does not cover this venue, or not by this name.");
  else if (covered.records && claim->year)
    verdict_add_note(verdict, arena, "The index covers %.*s %u, with %s record%s.",
                     TEXT_ARGS(covered.name), claim->year, grouped(covered.records).string,
                     covered.records == 1 ? "" : "s");
  else if (covered.last_year)
    verdict_add_note(verdict, arena, "The index covers %.*s from %u to %u%s%.*s.",
                     TEXT_ARGS(covered.name), covered.first_year, covered.last_year,
                     claim->year ? ", but not in " : "", TEXT_ARGS(year));
  return covered.records && claim->year;
}

// The record may be of another version, or stand under the name of a workshop's host.
static bool can_mend_venue(const Comparison *comparison, bool is_covered, bool is_pinned) {
  const Claim *claim = &comparison->claim;
  Kind kind = record_kind(comparison->record);
  if (!is_covered &&
      (kind == KIND_PREPRINT || venue_name_has_key(comparison->given_venue, TEXT("workshop"))))
    return false;
  return is_pinned || claim->kind == kind || kind == KIND_PREPRINT ||
         !(claim->pages.size || claim->volume.size);
}

// A reference with several things wrong may as well mean a publication that the index lacks.
static bool can_mend(const Comparison *comparison, const Verdict *verdict, bool is_covered) {
  bool title = verdict_has_fault(verdict, PART_TITLE), year = verdict_has_fault(verdict, PART_YEAR);
  bool author = verdict_has_fault(verdict, PART_AUTHOR),
       venue = verdict_has_fault(verdict, PART_VENUE);
  bool is_pinned = comparison->is_identified || comparison->pages == AGREES;
  if (comparison->is_other_version || comparison->title.match == TITLE_EXTENDED ||
      (venue && !can_mend_venue(comparison, is_covered, is_pinned)))
    return false;
  if (title)
    return comparison->title.match != TITLE_OTHER && shares_most_authors(comparison) &&
           (is_pinned || (!comparison->title.is_sequel && !author && comparison->year == AGREES &&
                          comparison->venue >= VENUE_RELATED));
  if (is_pinned)
    return comparison->shared || (!year && !venue);
  if (!is_surely_meant(comparison) || (comparison->pages == DIFFERS && (year || venue)))
    return false;
  return (!venue || (comparison->year == AGREES && shares_most_authors(comparison))) &&
         (!year || comparison->venue >= VENUE_RELATED);
}

static void judge_parts(const Shortlist *shortlist, const Candidate *meant, Arena *arena,
                        Verdict *verdict) {
  for (Part part = 0; part < PARTS; part++) {
    Text reason = part >= PART_DOI ? identifier_fault(shortlist, meant, part, arena) : NO_TEXT;
    if (!reason.size && !is_wrong(&meant->comparison, part))
      continue;
    Difference found = difference_in(&meant->comparison, part, shortlist->arena);
    verdict->wrong |= 1U << part;
    verdict->differences[part] =
        (Difference){arena_copy(arena, found.given), arena_copy(arena, found.found),
                     reason.size ? reason : arena_copy(arena, found.reason)};
  }
}

static bool judge_match(Shortlist *shortlist, const Candidate *meant, bool is_tied, Arena *arena,
                        Verdict *verdict) {
  const Comparison *comparison = &meant->comparison;
  const Record *record = meant->record;
  verdict->doc = meant->doc;
  verdict->is_other_version = comparison->is_other_version;
  judge_parts(shortlist, meant, arena, verdict);
  verdict->status = verdict->wrong ? STATUS_DIFFERS : STATUS_VERIFIED;
  bool is_covered = verdict_has_fault(verdict, PART_VENUE) &&
                    note_coverage(shortlist, &comparison->claim, arena, verdict);
  verdict->is_sure = !is_tied && can_mend(comparison, verdict, is_covered);
  if (meant->note)
    PUSH(verdict->notes, text_of(meant->note));
  if (record->type == TYPE_WITHDRAWN)
    verdict_add_note(verdict, arena, "This publication has been withdrawn.");
  bool cites_preprint = comparison->claim.kind == KIND_PREPRINT ||
                        (record_kind(record) == KIND_PREPRINT && !comparison->is_other_version);
  if (comparison->is_other_version && !cites_preprint)
    verdict_add_note(verdict, arena,
                     "The index has only another version of this work, so venue and year are not "
                     "checked.");
  return !cites_preprint ||
         find_published(shortlist, (size_t)(meant - shortlist->list.items), &verdict->published);
}

static void list_nearest(const Shortlist *shortlist, Verdict *verdict) {
  const float least_likeness = 0.45F;
  Pairs order = {0};
  for (size_t i = 0; i < shortlist->list.count; i++) {
    const Comparison *comparison = &shortlist->list.items[i].comparison;
    float nearness = comparison->title.likeness + (shares_most_authors(comparison) ? 0.3F : 0) +
                     (comparison->is_identified ? 0.3F : 0);
    if (nearness >= least_likeness)
      PUSH(order, (Pair){(uint64_t)(1000 * (2 - nearness)), i});
  }
  pairs_sort(order.items, order.count);
  for (size_t i = 0; i < MIN(order.count, MOST_NEAREST_KEYS); i++)
    verdict->nearest[verdict->nearest_count++] = shortlist->list.items[order.items[i].value].doc;
  free(order.items);
}

static void judge_absence(const Shortlist *shortlist, Arena *arena, Verdict *verdict) {
  const Claim *claim = &shortlist->citation->claim;
  if (claim->kind >= KIND_PROCEEDINGS) {
    verdict->status = STATUS_SKIPPED;
    return;
  }
  list_nearest(shortlist, verdict);
  verdict_add_note(verdict, arena, "It may be invented, or the index may simply not cover it.");
  note_coverage(shortlist, claim, arena, verdict);
  Text doi = identifier_fault(shortlist, NULL, PART_DOI, shortlist->arena);
  Text arxiv = identifier_fault(shortlist, NULL, PART_ARXIV, shortlist->arena);
  if (doi.size)
    verdict_add_note(verdict, arena, "Its DOI is doubtful: %.*s.", TEXT_ARGS(doi));
  if (arxiv.size)
    verdict_add_note(verdict, arena, "Its arXiv id is doubtful: %.*s.", TEXT_ARGS(arxiv));
}

// Whether no record with another title could fit better.
static bool is_settled(const Candidate *best) {
  return best && title_is_right(best->comparison.title.match) &&
         (best->comparison.shared || best->comparison.is_identified) &&
         best->comparison.year != DIFFERS && best->comparison.venue != VENUE_OTHER &&
         (!best->comparison.is_other_version || best->comparison.claim.kind > KIND_PAPER);
}

bool judge(Resources *resources, Coverage *coverage, const Reference *reference, Arena *arena,
           Verdict *verdict) {
  *verdict = (Verdict){STATUS_NOT_FOUND, NO_ID, NO_ID};
  if (reference->problem.size) {
    PUSH(verdict->notes, reference->problem);
    return true;
  }
  if (reference->remark.size)
    PUSH(verdict->notes, reference->remark);
  Arena scratch = {0};
  Citation citation = citation_of(reference, &scratch);
  if (citation.is_running)
    citation.claim =
        running_text_claim(&citation.running, running_text_guess(&citation.running), 0, &scratch);
  Shortlist shortlist = {resources, coverage, &citation, &scratch};
  bool is_tied, good = has_time(resources) && shortlist_add_identified(&shortlist) &&
                       shortlist_add_same_title(&shortlist);
  if (good && (citation.claim.kind < KIND_PROCEEDINGS || citation.is_running) &&
      !is_settled(shortlist_best(&shortlist, &is_tied)))
    good = shortlist_add_nearest(&shortlist);
  const Candidate *best = shortlist_best(&shortlist, &is_tied);
  if (good && best)
    good = judge_match(&shortlist, best, is_tied, arena, verdict);
  else if (good)
    judge_absence(&shortlist, arena, verdict);
  shortlist_free(&shortlist);
  arena_free(&scratch);
  return good;
}
