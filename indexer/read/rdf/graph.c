#include "indexer/read/rdf/graph.h"

enum { MAX_WORK = 4000000, MAX_REPEATS = 8 };

Value graph_begin(Graph *graph, const Fragment *root) {
  nodes_trim(&graph->nodes);
  graph->stack.count = graph->work = 0;
  graph->met_loss = graph->met_gap = graph->left_stanza = false;
  graph->fingerprint = root->fingerprint;
  graph->last = NULL;
  graph->root = directory_identity(graph->nodes.directory, root);
  return (Value){
      .text = root->iri, .node = graph->root, .kind = root->iri.size ? VALUE_IRI : VALUE_BLANK};
}

void graph_free(Graph *graph) {
  nodes_free(&graph->nodes);
  free(graph->visited.slots);
  free(graph->drawn_on.slots);
  free(graph->stack.items);
}

Node *graph_node(Graph *graph, const Value *value) {
  if (value->kind != VALUE_IRI && value->kind != VALUE_BLANK)
    return NULL;
  NodeId id = value_node(value);
  if (graph->last && id == graph->last_id) // Rule after rule starts at the same node.
    return graph->last;
  Node *node;
  graph->failed |= !nodes_find(&graph->nodes, id, &node, &graph->error);
  graph->met_loss |= node && node->is_lost;
  graph->met_gap |= !node && is_labelled(id);
  if (node && node->fragment.is_candidate && id != graph->root)
    node_map_intern(&graph->visited, id, 1);
  Fingerprint fingerprint = node ? node->fragment.fingerprint : 0;
  graph->left_stanza |= fingerprint != graph->fingerprint;
  if (fingerprint && fingerprint != graph->fingerprint)
    node_map_intern(&graph->drawn_on, fingerprint, 1);
  graph->last_id = id;
  return graph->last = node;
}

static Value value_of(const Graph *graph, const Node *node, Fact fact, uint32_t rank) {
  const Scopes *scopes = &graph->nodes.directory->scopes;
  Value value = {.kind = fact.kind,
                 .rank = fact.predicate == SYMBOL_MEMBER ? fact_take_rank(&fact) : rank};
  uint32_t file = node->fragment.chunk.file;
  if (fact.kind == VALUE_BLANK)
    value.node = scopes_resolve(scopes, fact_reference(fact).id, fact_reference(fact).file);
  else if (fact.kind == VALUE_SYMBOL)
    value.symbol = fact_symbol(fact);
  else
    value.text = fact.value;
  if (fact.kind == VALUE_IRI && scopes->salts[file][false]) // Most IRIs are never hashed.
    value.node = scopes_resolve(scopes, iri_node(fact.value), file);
  return value;
}

static void push_values(Graph *graph, const Node *node, Symbol predicate, uint32_t rank,
                        size_t most) {
  FactRange facts = node_facts(node, predicate);
  if (!facts.count || graph->failed)
    return;
  for (const Fact *fact = facts.items, *end = fact + MIN(facts.count, most); fact < end; fact++)
    if (fact->predicate == predicate) {
      PUSH(graph->stack, value_of(graph, node, *fact, rank));
      graph->work++;
    }
  if (graph->work > MAX_WORK)
    graph->failed =
        !FAIL(&graph->error, "one publication leads to more than %d statements, which is the limit",
              MAX_WORK);
}

// Pushes the members of an rdf:Seq, or of an rdf:List as far as it goes without a loop or a gap.
static void push_members(Graph *graph, Node *node) {
  push_values(graph, node, SYMBOL_MEMBER, 0, SIZE_MAX);
  uint64_t walk = ++graph->walks;
  for (uint32_t rank = 1; node && node->walk != walk; rank++) {
    node->walk = walk;
    size_t before = graph->stack.count;
    push_values(graph, node, SYMBOL_FIRST, rank, SIZE_MAX);
    size_t members = graph->stack.count;
    push_values(graph, node, SYMBOL_REST, 0, SIZE_MAX);
    bool linked = graph->stack.count > members;
    Value rest = linked ? LAST(graph->stack) : (Value){0};
    graph->stack.count = members;
    if (!linked && members == before && rank == 1)
      return;
    graph->met_broken_list |= members == before;
    if (text_equal(rest.text, TEXT(RDF_NAMESPACE "nil")))
      return;
    node = graph_node(graph, &rest);
  }
  graph->met_broken_list = true;
}

static void push_successors(Graph *graph, Value from, const Step *step, uint32_t rank,
                            size_t most) {
  if (!step->predicates[0]) {
    PUSH(graph->stack, from);
    return;
  }
  const Node *node = graph_node(graph, &from);
  for (size_t i = 0; node && i < MAX_ALTERNATIVES && step->predicates[i]; i++)
    push_values(graph, node, step->predicates[i], rank, from.node == graph->root ? SIZE_MAX : most);
}

static void push_repeated(Graph *graph, size_t start, const Step *step, size_t most) {
  uint64_t walk = ++graph->walks;
  for (size_t i = start; i < graph->stack.count; i++) {
    Value value = graph->stack.items[i];
    Node *node = value.rank < MAX_REPEATS ? graph_node(graph, &value) : NULL;
    if (node && node->walk != walk) {
      node->walk = walk;
      push_successors(graph, value, step, value.rank + 1, most);
    }
  }
}

static bool passes_test(Graph *graph, const Value *value, const Step *step) {
  if (!step->test_predicate)
    return true;
  const Node *node = graph_node(graph, value);
  if (node && !step->is_negated && is_labelled(value->node) && value->node != graph->root)
    graph->met_gap |= !node_may_have(node, step->test_predicate) &&
                      ends_file(graph->nodes.directory->facts, &node->fragment);
  return node_passes(node, step->test_predicate, step->test_value) != step->is_negated;
}

// Replaces the values from `start` on with those one step further.
static void take_step(Graph *graph, size_t start, const Step *step, size_t most) {
  size_t reached = graph->stack.count, kept = start;
  for (size_t i = start; i < reached; i++)
    push_successors(graph, graph->stack.items[i], step,
                    step->repeats ? 1 : graph->stack.items[i].rank, most);
  if (step->repeats)
    push_repeated(graph, reached, step, most);
  for (size_t i = reached; i < graph->stack.count; i++)
    if (passes_test(graph, &graph->stack.items[i], step))
      graph->stack.items[kept++] = graph->stack.items[i];
  graph->stack.count = kept;
}

static Values follow(Graph *graph, Value from, const Path *path, size_t most) {
  size_t start = graph->stack.count, step = 0;
  if (path->count && !path->steps->repeats && !path->steps->test_predicate) // as most are
    push_successors(graph, from, &path->steps[step++], from.rank, most);
  else
    PUSH(graph->stack, from);
  for (; step < path->count && graph->stack.count > start; step++)
    take_step(graph, start, &path->steps[step], most);
  return (Values){start, graph->stack.count};
}

Values graph_follow(Graph *graph, Value from, const Path *path) {
  return follow(graph, from, path, FEW_FACTS);
}

Values graph_open_lists(Graph *graph, Values values) {
  size_t kept = values.start;
  for (size_t i = values.start; i < graph->stack.count; i++) {
    Value value = graph->stack.items[i];
    Node *node = i < values.end ? graph_node(graph, &value) : NULL;
    if (node && node->is_container)
      push_members(graph, node);
    else
      graph->stack.items[kept++] = value;
  }
  graph->stack.count = kept;
  return (Values){values.start, kept};
}

static bool leads_somewhere(Graph *graph, Value from, const Path *path) {
  Values found = graph_follow(graph, from, path);
  graph->stack.count = found.start;
  return found.end > found.start;
}

static Values apply(Graph *graph, Value from, const Rule *rule, size_t most) {
  const Path *needed = rule->options[OPTION_IF], *barred = rule->options[OPTION_UNLESS];
  if ((needed && !leads_somewhere(graph, from, needed)) ||
      (barred && leads_somewhere(graph, from, barred)))
    return (Values){graph->stack.count, graph->stack.count};
  return follow(graph, from, &rule->path, most);
}

Values graph_apply(Graph *graph, Value from, const Rule *rule) {
  return apply(graph, from, rule, FEW_FACTS);
}

Values graph_apply_fully(Graph *graph, Value from, const Rule *rule) {
  return apply(graph, from, rule, SIZE_MAX);
}
