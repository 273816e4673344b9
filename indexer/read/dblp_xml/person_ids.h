// In dblp.xml a publication has only its authors' names. Each name belongs to one person record,
// which may stand anywhere, and gives it an IRI.
#pragma once

#include "indexer/format/index.h"
#include "indexer/format/record.h"

typedef struct {
  Catalog pids; // by name
  // Sets of the old index's people:
  uint64_t *changed;      // whose IRI is another now
  uint64_t *unidentified; // who have none
} PersonIds;

// Appends a person record's names, for person_ids_learn.
void person_ids_pack(const Record *profile, Buffer *names);
// Of several records with one name, the first has it.
void person_ids_learn(PersonIds *ids, Text names);
// Gives IRIs to the people who have none. False if some name has no person record.
bool person_ids_fill(const PersonIds *ids, Record *record);

// Call this once all names are learnt.
void person_ids_compare(PersonIds *ids, const Index *old, unsigned workers);
// Whether the doc's people would get the IRIs that they have. Clears `identified` if one has none.
bool person_ids_hold(const PersonIds *ids, const Index *old, uint32_t doc, bool *identified);
void person_ids_free(PersonIds *ids);
