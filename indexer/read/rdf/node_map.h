// A small map from nodes to numbers.
#pragma once

#include "indexer/base/pairs.h"

typedef struct {
  Pair *slots; // The value is the number + 1.
  size_t size, count;
} NodeMap;

// Makes room for this many nodes.
void node_map_reserve(NodeMap *map, size_t count);
void node_map_clear(NodeMap *map);

static inline Pair *node_map_slot(const NodeMap *map, uint64_t node) {
  size_t mask = map->size - 1, at = node >> 1 & mask;
  while (map->slots[at].value && map->slots[at].key != node)
    at = (at + 1) & mask;
  return &map->slots[at];
}

// The node's number, which is `fresh` if the node is new.
static inline uint32_t node_map_intern(NodeMap *map, uint64_t node, uint32_t fresh) {
  if (map->count * 2 >= map->size)
    node_map_reserve(map, MAX(map->size, 32));
  Pair *slot = node_map_slot(map, node);
  if (!slot->value) {
    *slot = (Pair){node, (uint64_t)fresh + 1};
    map->count++;
  }
  return (uint32_t)(slot->value - 1);
}

static inline bool node_map_has(const NodeMap *map, uint64_t node) {
  return map->count && node_map_slot(map, node)->value;
}
