// Who a name, a pid or an ORCID is. A person is an identifier or, if the records give none, a name.
#pragma once

#include "search/pubdex.h"

typedef struct {
  Text name, id, orcid, home_page; // All but the name may be empty.
  Texts aliases, affiliations;
  Hits records;                    // the newest first, for a person who was asked for by id
  CountedValues years;             // the oldest first
  CountedValues venues, coauthors; // the commonest first
  Arena arena;
} PersonSummary;

typedef struct {
  VECTOR(PersonSummary) list; // the one with the most records first
  size_t total;               // with those that are too many to list
} People;

typedef struct {
  enum {
    BY_ANYTHING, // a name as people type it, a pid, an IRI or an ORCID
    BY_ID,       // a pid or an IRI
    BY_NAME,     // exactly the name of a person who has no identifier
  } kind;
  Text text;
  Texts filters; // Only the records that meet them count.
} PersonQuery;

// The caller frees the people, also after a failure.
bool people_find(Searcher *searcher, const PersonQuery *query, People *people, Error *error);
void people_free(People *people);

// To a complete list of suggested people, appends those who have these words in another name.
bool people_add_by_aliases(Searcher *searcher, Text name, CountedValues *people, Error *error);

// Sets only what the profile of this identifier says, if the index has one. The caller frees it.
bool person_read_profile(Searcher *searcher, Text id, PersonSummary *person, Error *error);
void person_summary_free(PersonSummary *person);

// "78/459-1" for a person at dblp; nothing for any other.
Text dblp_pid(Text id);
