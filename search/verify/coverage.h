// What an index knows of venues and publishers, by which the absence of a record is judged. Each
// table is made when it is first needed.
#pragma once

#include "indexer/base/pairs.h"
#include "search/match/resources.h"
#include "search/verify/venue_match.h"

typedef struct Coverage Coverage;

Coverage *coverage_new(Resources *resources);
void coverage_free(Coverage *coverage);

typedef struct {
  Text name;      // the index's for the venue; empty if it has no such venue
  size_t records; // of that venue in that year
  unsigned first_year, last_year;
} Covered;

Covered coverage_of(Coverage *coverage, VenueName venue, unsigned year);

// Whether a DOI of this registrant is in the index, or in the stream of a doc.
bool coverage_has_registrant(Coverage *coverage, uint32_t registrant);
bool coverage_stream_has_registrant(Coverage *coverage, uint32_t doc, uint32_t registrant);
// The records with a DOI.
size_t coverage_dois(Coverage *coverage);

// Replaces `docs` with the volumes of proceedings in a doc's stream that are nearest in time.
void coverage_proceedings(Coverage *coverage, uint32_t doc, Ids *docs);
