// Follows a mapping's paths through the facts, on one thread.
#pragma once

#include "indexer/read/rdf/nodes.h"
#include "indexer/read/rdf/triple.h"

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
  Nodes nodes;
  const Mapping *mapping;
  VECTOR(Value) stack;
  Node *last; // the node that was last asked for
  NodeId last_id;
  uint64_t walks;
  NodeMap visited;  // the candidates that a path from another node has reached
  NodeMap drawn_on; // the fingerprints of the stanzas that a path from outside has reached
  // Since the last graph_begin:
  NodeId root;
  Fingerprint fingerprint; // of the root's stanza
  bool left_stanza;
  size_t work;
  bool met_loss, met_broken_list, failed;
  bool met_gap; // a labelled node of which nothing is said, or whose file ends before its class
  Error error;
} Graph;

// Starts on a root, and forgets the values found before.
Value graph_begin(Graph *graph, const Fragment *root);
void graph_free(Graph *graph);

// NULL for a literal, or a node of which nothing is said.
Node *graph_node(Graph *graph, const Value *value);
// Pushes the values at the end of a path. Of a node other than the root it takes only the first few
// in sorted order, so that a node that all records share costs each of them little.
Values graph_follow(Graph *graph, Value from, const Path *path);
// Follows a rule's path so, if its conditions hold.
Values graph_apply(Graph *graph, Value from, const Rule *rule);
// The same, but it takes all values, as a list of people needs.
Values graph_apply_fully(Graph *graph, Value from, const Rule *rule);
// Replaces the lists and containers among the topmost values with their ranked members.
Values graph_open_lists(Graph *graph, Values values);

// A quick test that rules out most rules. The node may be NULL.
static inline bool graph_may_apply(const Node *node, const Rule *rule) {
  if (!rule->needs[0])
    return true;
  for (size_t i = 0; node && i < MAX_ALTERNATIVES && rule->needs[i]; i++)
    if (node_may_have(node, rule->needs[i]))
      return true;
  return false;
}

// A quicker one that rules out most roles.
static inline bool graph_may_find(const Graph *graph, const Node *node, int role) {
  uint64_t shared = !node;
  for (size_t i = 0; node && i < COUNT(node->predicates); i++)
    shared |= node->predicates[i] & graph->mapping->needs[role][i];
  return shared;
}
