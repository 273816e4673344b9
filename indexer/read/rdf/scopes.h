// Which files share their blank nodes. As RDF says, a label means something only in its own file.
// But a dump in N-Triples or N-Quads may have been split anywhere, so such files share one scope
// where their labels show that: one file uses a node that only another describes.
//
// A file with one of the mapping's `self-contained` properties keeps its IRIs to its scope too.
#pragma once

#include "indexer/read/rdf/facts.h"

typedef struct {
  uint64_t (*salts)[2]; // by file: for other nodes, and for labelled ones
  bool iris_have_voted; // not only labels
} Scopes;

bool scopes_find(Scopes *scopes, const Facts *facts, const Mapping *mapping, unsigned workers,
                 Error *error);

// The identity that a node of this file has in the whole run. It is in the same partition.
static inline NodeId scopes_resolve(const Scopes *scopes, NodeId id, uint32_t file) {
  return id ^ scopes->salts[file][is_labelled(id)];
}
