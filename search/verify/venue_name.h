// A venue's name, with the words that tell it from others marked.
#pragma once

#include "search/verify/words.h"

typedef enum {
  ROLE_SUBJECT,  // "Machine", "Learning", "ICML"
  ROLE_FILLER,   // "Proceedings", "of", "Fifth", "International", "2003"
  ROLE_EVENT,    // "Conference", "Workshop"
  ROLE_JOURNAL,  // "Journal", "J."
  ROLE_SOCIETY,  // "ACM", "IEEE"
  ROLE_INTEREST, // "SIGPLAN": a special interest group, which may also name its conference
} Role;

typedef struct {
  Text key; // without a year or a number at its end: "oopsla" of "OOPSLA98"
  Role role;
  bool starts_part; // Punctuation or a number stands before it, so a name may start or end here.
  bool is_acronym;
} Term;

typedef struct {
  const Term *items;
  size_t count;
  Text joined;
  size_t subjects;
  unsigned roles; // a bit for each that a term has
} VenueName;

// The result lies in `arena`.
VenueName venue_name_of(Text text, Arena *arena);

static inline bool venue_name_has(VenueName name, Role role) {
  return name.roles >> role & 1;
}

bool venue_name_has_key(VenueName name, Text key);
