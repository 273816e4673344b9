#include "indexer/read/rdf/nodes.h"

#include "indexer/base/threshold.h"

enum { HUB_BYTES = 1 << 16, MAX_NEAR_BYTES = 16 << 20, MAX_HUB_BYTES = 32 << 20 };

static void cache_clear(NodeCache *cache) {
  node_map_clear(&cache->numbers);
  arena_clear(&cache->arena);
  cache->nodes.count = cache->loaded_bytes = 0;
}

static void cache_free(NodeCache *cache) {
  free(cache->numbers.slots);
  free(cache->nodes.items);
  arena_free(&cache->arena);
}

// The node's slot, which is NULL if `*is_new` gets set.
static Node **cache_slot(NodeCache *cache, NodeId id, bool *is_new) {
  uint32_t number = node_map_intern(&cache->numbers, id, (uint32_t)cache->nodes.count);
  *is_new = number == cache->nodes.count;
  if (*is_new)
    PUSH(cache->nodes, NULL);
  return &cache->nodes.items[number];
}

static Node *new_node(NodeCache *cache, Fragment fragment) {
  Node *node = arena_allocate(&cache->arena, sizeof *node);
  *node = (Node){.fragment = fragment};
  return node;
}

bool nodes_load_block(Nodes *nodes, const Block *block, Error *error) {
  const Directory *directory = nodes->directory;
  cache_clear(&nodes->near);
  nodes->roots.count = 0;
  if (!block_load(directory->facts, block, &nodes->block, error))
    return false;
  for (Text rest = buffer_text(&nodes->block); rest.size;) {
    Fragment fragment;
    Place place = take_placed_fragment(&rest, block, &fragment), whole = place;
    NodeId id = directory_identity(directory, &fragment);
    if (directory_may_be_scattered(directory, id)) {
      if (!fragment.is_candidate)
        continue;
      if (!directory_find(directory, id, &whole, error))
        return false;
    }
    if (whole != place)
      continue;
    bool is_new;
    *cache_slot(&nodes->near, id, &is_new) = new_node(&nodes->near, fragment);
    if (fragment.is_candidate)
      PUSH(nodes->roots, fragment);
  }
  return true;
}

void nodes_trim(Nodes *nodes) {
  bool too_many_hubs = nodes->hubs.loaded_bytes > MAX_HUB_BYTES;
  if (too_many_hubs)
    cache_clear(&nodes->hubs);
  if (too_many_hubs || nodes->near.loaded_bytes > MAX_NEAR_BYTES)
    cache_clear(&nodes->near);
}

void nodes_free(Nodes *nodes) {
  buffer_free(&nodes->block);
  free(nodes->roots.items);
  cache_free(&nodes->near);
  cache_free(&nodes->hubs);
  free(nodes->parsed.items);
}

static int by_predicate(const void *a, const void *b) {
  const Fact *first = a, *second = b;
  return first->predicate != second->predicate ? COMPARE(first->predicate, second->predicate)
         : first->kind != second->kind         ? COMPARE(first->kind, second->kind)
                                               : text_compare(first->value, second->value);
}

static void parse_facts(Nodes *nodes, Node *node, Arena *arena) {
  nodes->parsed.count = 0;
  RESERVE(nodes->parsed, node->fragment.facts.size / MIN_FACT_BYTES);
  Fact *end = nodes->parsed.items;
  for (Text rest = node->fragment.facts; rest.size;)
    *end++ = take_fact(&rest);
  node->fact_count = nodes->parsed.count = (size_t)(end - nodes->parsed.items);
  if (node->fact_count > FEW_FACTS)
    SORT(nodes->parsed, by_predicate);
  node->facts = arena_allocate(arena, node->fact_count * sizeof *node->facts);
  for (size_t i = 0; i < node->fact_count; i++) {
    Symbol predicate = (node->facts[i] = nodes->parsed.items[i]).predicate;
    bitset_add(node->predicates, predicate % 512);
    if (predicate <= SYMBOL_LOST) {
      node->is_lost |= predicate == SYMBOL_LOST;
      node->is_container |=
          predicate == SYMBOL_MEMBER || predicate == SYMBOL_FIRST || predicate == SYMBOL_REST;
    }
  }
}

static bool read_node(Nodes *nodes, Place place, NodeCache *cache, Node **node, Error *error) {
  Text bytes = {arena_allocate(&cache->arena, place_size(place)), place_size(place)};
  cache->loaded_bytes += bytes.size;
  if (!spill_read(&nodes->directory->facts->log, place_offset(place), bytes.size,
                  (char *)bytes.data, error))
    return false;
  *node = new_node(cache, take_fragment(&bytes));
  parse_facts(nodes, *node, &cache->arena);
  return true;
}

static bool load_node(Nodes *nodes, NodeId id, Node **node, Error *error) {
  Place place;
  if (!directory_find(nodes->directory, id, &place, error))
    return false;
  if (place_size(place) < threshold(HUB_BYTES))
    return !place || read_node(nodes, place, &nodes->near, node, error);
  bool is_new;
  Node **hub = cache_slot(&nodes->hubs, id, &is_new);
  bool read = !is_new || read_node(nodes, place, &nodes->hubs, hub, error);
  *node = *hub;
  return read;
}

bool nodes_find(Nodes *nodes, NodeId id, Node **node, Error *error) {
  bool is_new;
  Node **slot = cache_slot(&nodes->near, id, &is_new);
  bool found = !is_new || load_node(nodes, id, slot, error);
  *node = *slot;
  if (*node && !(*node)->facts)
    parse_facts(nodes, *node, &nodes->near.arena);
  return found;
}

static size_t first_from(const Node *node, unsigned predicate) {
  size_t low = 0;
  for (size_t high = node->fact_count; low < high;) {
    size_t middle = (low + high) / 2;
    if (node->facts[middle].predicate < predicate)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

FactRange node_find_facts(const Node *node, Symbol predicate) {
  size_t first = first_from(node, predicate);
  return (FactRange){node->facts + first, first_from(node, predicate + 1U) - first};
}

bool node_passes(const Node *node, Symbol predicate, Symbol value) {
  FactRange facts = node_facts(node, predicate);
  EACH (fact, facts)
    if (fact->predicate == predicate && fact->kind == VALUE_SYMBOL && fact_symbol(*fact) == value)
      return true;
  return false;
}
