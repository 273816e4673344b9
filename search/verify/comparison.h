// One reference beside one record: what agrees and what does not.
#pragma once

#include "indexer/format/record.h"
#include "search/verify/name_match.h"
#include "search/verify/running_text.h"
#include "search/verify/title_match.h"
#include "search/verify/venue_match.h"

// A reference, cut into words once for all the records that it is compared with.
typedef struct {
  bool is_running;
  RunningText running; // of running text
  Claim claim;         // of an entry with fields
  Words title;
  Names names;
  VenueName venue;
  bool needs_title; // Nothing else is compared with a record that has another title.
} Citation;

// The result lies in `arena`, and borrows from the reference.
Citation citation_of(const Reference *reference, Arena *arena);

typedef enum { DIFFERS = -1, UNSTATED, AGREES } Agreement;

typedef struct {
  const Record *record;
  Claim claim; // Running text is read anew beside each record.
  Words given_title, found_title;
  Names given_names;
  VenueName given_venue;
  TitleComparison title;
  size_t title_words; // of the shorter title
  NamesComparison names;
  size_t people; // the record's authors, or its editors if it has none
  size_t shared; // those of them whom the reference names
  VenueMatch venue;
  Agreement year, pages;
  bool is_identified; // The reference has the record's DOI, arXiv id or key.
  // It cites a preprint, a report or another version of the work, so venue and year are its own.
  bool is_other_version;
} Comparison;

// The result lies in `arena`, and borrows from both.
Comparison compare_citation(const Citation *citation, const Record *record, Arena *arena);

Kind record_kind(const Record *record);
bool record_has_doi(const Record *record, Text doi);
