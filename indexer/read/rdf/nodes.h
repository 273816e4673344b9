// The facts of nodes, as one thread has them at hand: those of the current block, and others that
// it has read through the directory.
#pragma once

#include "indexer/base/bitset.h"
#include "indexer/read/rdf/directory.h"
#include "indexer/read/rdf/node_map.h"

// A node with more facts, such as a journal that each article says something of, has them sorted.
enum { FEW_FACTS = 64 };

typedef struct {
  Fragment fragment;
  Fact *facts; // NULL until it is first visited
  size_t fact_count;
  uint64_t predicates[8]; // a filter: bit (symbol % 512) of each
  uint64_t walk;          // the last walk that passed it
  bool is_lost, is_container;
} Node;

typedef struct {
  NodeMap numbers;
  VECTOR(Node *) nodes;
  Arena arena;
  size_t loaded_bytes;
} NodeCache;

typedef struct {
  const Directory *directory;
  const Mapping *mapping;
  Buffer block;
  VECTOR(Fragment) roots; // the candidates that the block holds whole
  NodeCache near;         // for this block
  NodeCache hubs;         // large nodes, which outlast it
  VECTOR(Fact) parsed;
} Nodes;

bool nodes_load_block(Nodes *nodes, const Block *block, Error *error);
// Frees memory if much is held. Nodes that were found before are invalid then.
void nodes_trim(Nodes *nodes);
// Sets *node to NULL if nothing is said of it.
bool nodes_find(Nodes *nodes, NodeId id, Node **node, Error *error);
void nodes_free(Nodes *nodes);

static inline bool node_may_have(const Node *node, Symbol predicate) {
  return bitset_has(node->predicates, predicate % 512);
}

typedef ARRAY(Fact) FactRange;
// For a node whose facts are sorted.
FactRange node_find_facts(const Node *node, Symbol predicate);

// A part of the node's facts that has all with this predicate. Of many, it has only those.
static inline FactRange node_facts(const Node *node, Symbol predicate) {
  return !node || !node_may_have(node, predicate) ? (FactRange){0}
         : node->fact_count <= FEW_FACTS          ? (FactRange){node->facts, node->fact_count}
                                                  : node_find_facts(node, predicate);
}

// Whether a node, which may be NULL, has this symbol as a value of the predicate.
bool node_passes(const Node *node, Symbol predicate, Symbol value);
