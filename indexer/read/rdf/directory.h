// Finds all that is said of a node. The fragments of a node that is scattered over several chunks
// are merged into a new one; in a usual dump that is only the few nodes at the chunks' edges.
#pragma once

#include "indexer/read/rdf/scopes.h"
#include "indexer/read/recall.h"

typedef struct {
  uint64_t count;     // of its sorted (node, place) pairs, which stay in the partition
  Pairs group_starts; // the first of each group of them
} Shelf;

typedef struct {
  Facts *facts;
  Recall *recall;
  Shelf shelves[PARTITIONS];
  _Atomic uint64_t *scattered; // a filter that has every merged node, and a few others
  size_t scattered_mask;
  Scopes scopes;
  VECTOR(Block) first_blocks; // the blocks before any merging, by offset
} Directory;

bool directory_build(Directory *directory, Facts *facts, const Mapping *mapping, Recall *recall,
                     unsigned workers, Error *error);
void directory_close(Directory *directory);

// The functions below take such identities.
static inline NodeId directory_identity(const Directory *directory, const Fragment *fragment) {
  return scopes_resolve(&directory->scopes, fragment->id, fragment->chunk.file);
}

// If not, a fragment of this node is all there is of it.
bool directory_may_be_scattered(const Directory *directory, NodeId node);
// The place of the node's whole fragment, or 0 if nothing is said of it. Asking for a node of a
// skipped stanza disputes that.
bool directory_find(const Directory *directory, NodeId node, Place *place, Error *error);
