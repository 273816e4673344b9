// A reference's venue against a record's, either of which may be spelt out, abbreviated or an
// acronym.
#pragma once

#include "search/verify/venue_name.h"

typedef enum {
  VENUE_OTHER,
  VENUE_UNSTATED, // One of them names none, or only a series such as LNCS.
  VENUE_RELATED,  // They share an acronym, as "ICSE" and "ICSE Companion" do.
  VENUE_SAME,
} VenueMatch;

// A venue as the index has it.
typedef struct {
  VenueName name;
  VenueName head; // without a subtitle, where that leaves enough to go by
  Text stream;    // the end of dblp's name for it: "nips" for NeurIPS
  bool is_journal;
} Venue;

// `stream` is such as "conf/nips". The result lies in `arena`.
Venue venue_of(Text name, Text stream, bool is_journal, Arena *arena);
// Whether `given` has this venue's name. It may say more, such as a place and pages.
bool venue_is_named(VenueName given, const Venue *venue);
VenueMatch venue_compare(VenueName given, const Venue *venue, Arena *arena);
// Whether `given` has the name that a volume of proceedings has in its title.
bool venue_is_in_title(VenueName given, VenueName title);
