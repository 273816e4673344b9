// One person can have several entries in the table of people: under two names, or with and without
// an ORCID. Entries are one person's if they have one identifier, or one name and no identifier.
// A person is counted under the first entry, the leader, which no update changes.
//
// SECTION_SAME_PEOPLE is a SharedBlock for each 64 entries and then a SharedEntry for each set bit.
// It is empty if nobody has two entries.
#pragma once

#include "indexer/format/bylines.h"
#include "indexer/format/person.h"

typedef struct {
  uint64_t bits;   // the entries whose person has others too
  uint64_t before; // such entries in earlier blocks
} SharedBlock;

typedef struct {
  uint32_t leader;
  uint32_t shown; // the entry with the name that most of the person's records have
} SharedEntry;

// Replaces `out` with that section, for the index's visible docs.
void same_people_write(const Index *index, Buffer *out);

// `entry` has no flags.
static inline bool person_has_other_entries(const Index *index, uint32_t entry) {
  Text section = index->sections[SECTION_SAME_PEOPLE];
  return entry / 64 < section.size / sizeof(SharedBlock) &&
         ((const SharedBlock *)(const void *)section.data)[entry / 64].bits >> entry % 64 & 1;
}

uint32_t person_leader(const Index *index, uint32_t entry);
// The entry by which this one's person is shown, with its flags.
uint32_t person_shown(const Index *index, uint32_t entry);
// Like bylines_read, as facets count people: without flags, by the leader, and once a doc. A repeat
// becomes the index's count of people.
void bylines_read_leaders(const Index *index, Bylines *bylines);
// Like commonest_offer, for leaders: by count, then by name, then by identifier.
void commonest_offer_person(const Index *index, Counted *top, size_t size, Counted offered);
