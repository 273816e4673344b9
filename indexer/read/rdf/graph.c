#include "indexer/read/rdf/graph.h"

enum { MAX_WORK = 4000000, MAX_REPEATS = 8, MAX_LOADED_BYTES = 16 << 20 };

static Node *new_node(Graph *graph, Fragment fragment) {
  Node *node = arena_allocate(&graph->arena, sizeof *node);
  *node = (Node){.fragment = fragment};
  return node;
}

static NodeId identity(const Graph *graph, const Fragment *fragment) {
  return directory_resolve(graph->directory, fragment->id, fragment->chunk.file);
}

static void forget_nodes(Graph *graph) {
  node_map_clear(&graph->numbers);
  arena_clear(&graph->arena);
  graph->nodes.count = graph->loaded_bytes = 0;
}

static void remember(Graph *graph, Fragment fragment) {
  if (node_map_intern(&graph->numbers, identity(graph, &fragment), (uint32_t)graph->nodes.count) ==
      graph->nodes.count)
    PUSH(graph->nodes, new_node(graph, fragment));
}

bool graph_load(Graph *graph, const Block *block, Error *error) {
  forget_nodes(graph);
  graph->block.count = graph->roots.count = 0;
  if (!spill_read(&graph->directory->facts->log, block->offset, block->size,
                  buffer_extend(&graph->block, block->size), error))
    return false;
  for (Text rest = buffer_text(&graph->block); rest.size;) {
    Fragment fragment;
    Place place = take_placed_fragment(&rest, block, &fragment), whole = place;
    if (directory_may_be_scattered(graph->directory, identity(graph, &fragment))) {
      if (!fragment.is_candidate)
        continue;
      if (!directory_find(graph->directory, identity(graph, &fragment), &whole, error))
        return false;
    }
    if (whole == place)
      remember(graph, fragment);
    if (whole == place && fragment.is_candidate)
      PUSH(graph->roots, fragment);
  }
  return true;
}

Value graph_begin(Graph *graph, size_t root) {
  const Fragment *fragment = &graph->roots.items[root];
  if (graph->loaded_bytes > MAX_LOADED_BYTES)
    forget_nodes(graph);
  graph->stack.count = graph->work = 0;
  graph->met_loss = false;
  graph->last = NULL;
  return (Value){.text = fragment->iri,
                 .node = identity(graph, fragment),
                 .kind = fragment->iri.size ? VALUE_IRI : VALUE_BLANK};
}

void graph_free(Graph *graph) {
  buffer_free(&graph->block);
  free(graph->numbers.slots);
  free(graph->nodes.items);
  free(graph->roots.items);
  free(graph->stack.items);
  free(graph->parsed.items);
  arena_free(&graph->arena);
}

static Node *load_node(Graph *graph, NodeId id) {
  Place place;
  graph->failed |= !directory_find(graph->directory, id, &place, &graph->error);
  if (graph->failed || !place)
    return NULL;
  char *bytes = arena_allocate(&graph->arena, place_size(place));
  graph->loaded_bytes += place_size(place);
  graph->failed = !spill_read(&graph->directory->facts->log, place_offset(place), place_size(place),
                              bytes, &graph->error);
  return graph->failed ? NULL : new_node(graph, take_fragment(&(Text){bytes, place_size(place)}));
}

static void parse_facts(Graph *graph, Node *node) {
  graph->parsed.count = 0;
  for (Text rest = node->fragment.facts; rest.size;)
    PUSH(graph->parsed, take_fact(&rest));
  node->fact_count = graph->parsed.count;
  node->facts = arena_allocate(&graph->arena, node->fact_count * sizeof *node->facts);
  for (size_t i = 0; i < node->fact_count; i++) {
    Symbol predicate = (node->facts[i] = graph->parsed.items[i]).predicate;
    bitset_add(node->predicates, predicate % 512);
    node->is_lost |= predicate == SYMBOL_LOST;
    node->is_container |=
        predicate == SYMBOL_MEMBER || predicate == SYMBOL_FIRST || predicate == SYMBOL_REST;
  }
}

Node *graph_node(Graph *graph, const Value *value) {
  if (value->kind != VALUE_IRI && value->kind != VALUE_BLANK)
    return NULL;
  NodeId id = value_node(value);
  if (graph->last && id == graph->last_id) // Rule after rule starts at the same node.
    return graph->last;
  uint32_t number = node_map_intern(&graph->numbers, id, (uint32_t)graph->nodes.count);
  if (number == graph->nodes.count)
    PUSH(graph->nodes, load_node(graph, id));
  Node *node = graph->nodes.items[number];
  if (node && !node->facts)
    parse_facts(graph, node);
  graph->met_loss |= node && node->is_lost;
  graph->last_id = id;
  return graph->last = node;
}

static Value value_of(const Graph *graph, Fact fact, uint32_t rank) {
  Value value = {.kind = fact.kind,
                 .rank =
                     fact.predicate == SYMBOL_MEMBER ? (uint32_t)take_varint(&fact.value) : rank};
  if (fact.kind == VALUE_BLANK) {
    BlankReference reference;
    take_into(&fact.value, &reference, sizeof reference);
    value.node = directory_resolve(graph->directory, reference.id, reference.file);
  } else if (fact.kind == VALUE_SYMBOL) {
    value.symbol = fact_symbol(fact);
  } else {
    value.text = fact.value;
  }
  return value;
}

static void push_values(Graph *graph, const Node *node, Symbol predicate, uint32_t rank) {
  if (!node_may_have(node, predicate) || graph->failed)
    return;
  for (size_t i = 0; i < node->fact_count; i++)
    if (node->facts[i].predicate == predicate) {
      PUSH(graph->stack, value_of(graph, node->facts[i], rank));
      if (++graph->work > MAX_WORK)
        graph->failed =
            !FAIL(&graph->error,
                  "one publication leads to more than %d statements, which is the limit", MAX_WORK);
    }
}

// Pushes the members of an rdf:Seq, or of an rdf:List as far as it goes without a loop or a gap.
static void push_members(Graph *graph, Node *node) {
  push_values(graph, node, SYMBOL_MEMBER, 0);
  uint64_t walk = ++graph->walks;
  for (uint32_t rank = 1; node && node->walk != walk; rank++) {
    node->walk = walk;
    size_t before = graph->stack.count;
    push_values(graph, node, SYMBOL_FIRST, rank);
    size_t members = graph->stack.count;
    push_values(graph, node, SYMBOL_REST, 0);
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

bool node_passes(const Node *node, Symbol predicate, Symbol value) {
  for (size_t i = 0; node && i < node->fact_count; i++)
    if (node->facts[i].predicate == predicate && node->facts[i].kind == VALUE_SYMBOL &&
        fact_symbol(node->facts[i]) == value)
      return true;
  return false;
}

static void push_successors(Graph *graph, Value from, const Step *step, uint32_t rank) {
  const Node *node = graph_node(graph, &from);
  for (size_t i = 0; node && i < MAX_ALTERNATIVES && step->predicates[i]; i++)
    push_values(graph, node, step->predicates[i], rank);
}

static void push_repeated(Graph *graph, size_t start, const Step *step) {
  uint64_t walk = ++graph->walks;
  for (size_t i = start; i < graph->stack.count; i++) {
    Value value = graph->stack.items[i];
    Node *node = value.rank < MAX_REPEATS ? graph_node(graph, &value) : NULL;
    if (node && node->walk != walk) {
      node->walk = walk;
      push_successors(graph, value, step, value.rank + 1);
    }
  }
}

// Replaces the values from `start` on with those one step further.
static void take_step(Graph *graph, size_t start, const Step *step) {
  size_t reached = graph->stack.count, kept = start;
  for (size_t i = start; i < reached; i++)
    push_successors(graph, graph->stack.items[i], step,
                    step->repeats ? 1 : graph->stack.items[i].rank);
  if (step->repeats)
    push_repeated(graph, reached, step);
  for (size_t i = reached; i < graph->stack.count; i++)
    if (!step->test_predicate || node_passes(graph_node(graph, &graph->stack.items[i]),
                                             step->test_predicate, step->test_value))
      graph->stack.items[kept++] = graph->stack.items[i];
  graph->stack.count = kept;
}

Values graph_follow(Graph *graph, Value from, const Path *path) {
  size_t start = graph->stack.count;
  PUSH(graph->stack, from);
  for (size_t step = 0; step < path->count && graph->stack.count > start; step++)
    take_step(graph, start, &path->steps[step]);
  return (Values){start, graph->stack.count};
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

Values graph_apply(Graph *graph, Value from, const Rule *rule) {
  const Path *needed = rule->options[OPTION_IF], *barred = rule->options[OPTION_UNLESS];
  if ((needed && !leads_somewhere(graph, from, needed)) ||
      (barred && leads_somewhere(graph, from, barred)))
    return (Values){graph->stack.count, graph->stack.count};
  return graph_follow(graph, from, &rule->path);
}
