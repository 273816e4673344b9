// The entries of SECTION_PEOPLE. The first person of a name has the name as the key; the payload is
// the packed identifier and details, then the name's words. A homonym has only a key: 0xFF, the
// number of that first person, and its own packed identifier and details. `person` may have a row's
// flags.
#pragma once

#include "indexer/format/row.h"

// The number of the first person with this one's name.
static inline uint32_t person_namesake(const Index *index, uint32_t person) {
  if (!(person & PERSON_IS_HOMONYM))
    return person & ~PERSON_FLAGS;
  Text key = text_from(list_key(&index->people, person & ~PERSON_FLAGS), 1);
  return take_person(&key);
}

static inline Text person_name(const Index *index, uint32_t person) {
  return list_key(&index->people, person_namesake(index, person));
}

static inline Text person_words(const Index *index, uint32_t person) {
  Text payload = list_payload(&index->people, person_namesake(index, person));
  take_sized(&payload);
  return payload;
}

static inline void people_prefetch(const Index *index, Text people) {
  while (people.size)
    prefetch_entry(list_at(&index->people, take_person(&people) & ~PERSON_FLAGS));
}

// Asks for the rows of some docs and their people's entries, a step at a time for all of them.
void people_prefetch_rows(const Index *index, const uint32_t *docs, size_t count);
// A person's number with PERSON_IS_HOMONYM where that applies.
uint32_t person_flagged(const Index *index, uint32_t number);
Text person_id(const Index *index, uint32_t person, Arena *arena);
// With the name, the identifier and the details.
Person person_read(const Index *index, uint32_t person, Arena *arena);
// A hash of the identifier, or of the name if there is none.
uint64_t person_identity_hash(const Index *index, uint32_t person);
// Appends the short form in which an identifier and details are stored.
void person_pack(const Person *person, Buffer *out);
void person_homonym_key(uint32_t namesake, Text packed, Buffer *out);
