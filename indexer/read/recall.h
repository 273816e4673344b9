// Lets an update skip the records that the old index has already. A stanza is the run of bytes in
// which a dump describes one record. If that alone made the record, the index keeps its
// fingerprint, and the next dump's equal stanza stands for the same doc without being parsed.
//
// The rest of that dump may say more of the record, or draw on it. A format that finds so disputes
// the doc, and the inputs are read again with its stanza parsed.
#pragma once

#include "indexer/format/fingerprint.h"
#include "indexer/format/index.h"
#include "indexer/read/rdf/mapping.h"

typedef struct {
  uint64_t seed;      // of fingerprints
  const Index *index; // NULL if nothing is to be skipped
  _Atomic uint64_t *disputed;
  _Atomic bool has_disputes; // in this reading
  unsigned rereadings;
} Recall;

// `old` and `source` may be NULL.
void recall_start(Recall *recall, const Index *old, const Mapping *mapping, const char *source);
void recall_free(Recall *recall);

// Asks for what finding this key will read.
void recall_prefetch(const Recall *recall, Text key);
// The doc with this dblp key and fingerprint, or NO_ID. `found` is scratch space.
uint32_t recall_find(const Recall *recall, Text key, Fingerprint fingerprint, Ids *found);
// Any thread may call this. NO_ID disputes every doc.
void recall_dispute(Recall *recall, uint32_t doc);
// Whether the last reading is void. If so, this gets ready for the next.
bool recall_needs_rereading(Recall *recall);
