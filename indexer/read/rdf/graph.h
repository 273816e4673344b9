// Follows a mapping's paths through the facts, on one thread. Nodes of the current block are at
// hand; others are read through the directory.
#pragma once

#include "indexer/base/bitset.h"
#include "indexer/read/rdf/directory.h"
#include "indexer/read/rdf/node_map.h"
#include "indexer/read/rdf/triple.h"

typedef struct {
  Fragment fragment;
  Fact *facts; // NULL until it is first visited
  size_t fact_count;
  uint64_t predicates[8]; // a filter: bit (symbol % 512) of each
  uint64_t walk;          // the last walk that passed it
  bool is_lost, is_container;
} Node;

typedef struct {
  Text text; // a literal, an IRI, or nothing for a blank node
  NodeId node;
  ValueKind kind;
  uint32_t rank; // its position in a list, or its distance along a repeated step; else 0
  Symbol symbol;
} Value;

static inline bool is_literal(const Value *value) {
  return value->kind < VALUE_IRI;
}

// 0 for a literal.
static inline NodeId value_node(const Value *value) {
  return value->kind == VALUE_IRI && !value->node ? iri_node(value->text) : value->node;
}

// A part of the graph's stack of values, valid until that is cut back below it.
typedef struct {
  size_t start, end;
} Values;

typedef struct {
  const Directory *directory;
  const Mapping *mapping;
  Buffer block;
  NodeMap numbers;
  VECTOR(Node *) nodes;
  VECTOR(Fragment) roots;
  Arena arena;
  size_t loaded_bytes;
  VECTOR(Value) stack;
  VECTOR(Fact) parsed;
  Node *last; // the node that was last asked for
  NodeId last_id;
  uint64_t walks;
  // Since the last graph_begin:
  size_t work;
  bool met_loss, met_broken_list, failed;
  Error error;
} Graph;

// Loads a block, and lists the candidates that it holds whole in `roots`.
bool graph_load(Graph *graph, const Block *block, Error *error);
// Starts on one of the roots, and forgets the values found before.
Value graph_begin(Graph *graph, size_t root);
void graph_free(Graph *graph);

// NULL for a literal, or a node of which nothing is said.
Node *graph_node(Graph *graph, const Value *value);
// Whether a node, which may be NULL, has this symbol as a value of the predicate.
bool node_passes(const Node *node, Symbol predicate, Symbol value);
// Pushes the values at the end of a path.
Values graph_follow(Graph *graph, Value from, const Path *path);
// Follows a rule's path, if its conditions hold.
Values graph_apply(Graph *graph, Value from, const Rule *rule);
// Replaces the lists and containers among the topmost values with their ranked members.
Values graph_open_lists(Graph *graph, Values values);

static inline bool node_may_have(const Node *node, Symbol predicate) {
  return bitset_has(node->predicates, predicate % 512);
}

// A quick test that rules out most rules. The node may be NULL.
static inline bool graph_may_apply(const Node *node, const Rule *rule) {
  const Symbol *predicates = rule->path.steps[0].predicates;
  for (size_t i = 0; node && i < MAX_ALTERNATIVES && predicates[i]; i++)
    if (node_may_have(node, predicates[i]))
      return true;
  return !predicates[0];
}
