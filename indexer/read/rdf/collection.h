// What one chunk says of each node, while it is parsed and until it is written as a block.
#pragma once

#include "indexer/read/rdf/facts.h"
#include "indexer/read/rdf/stanzas.h"

typedef struct {
  NodeId id;
  uint32_t iri_start, iri_size; // in `bytes`
  uint32_t first, last;         // its entries, + 1
  uint32_t stanza;              // the first that speaks of it
  bool is_shared;               // Another does too.
  bool is_candidate;
} Subject;

typedef struct {
  uint32_t subject, start, size; // The fact is in `bytes`.
  uint32_t next;                 // of the same subject, + 1
  uint32_t stanza;
} Entry;

typedef struct {
  const Mapping *mapping;
  Facts *facts;
  VECTOR(Subject) subjects;
  VECTOR(Entry) entries;
  Buffer bytes;
  uint32_t first, current; // the subjects of the first and the latest statement
  Buffer fragment, block;  // scratch space
} Collection;

// Appends it to the log, enters its nodes in the directory, and empties it.
bool collection_write(Collection *collection, const Chunk *chunk, Stanzas *stanzas, Error *error);
void collection_free(Collection *collection);
