#include "indexer/read/rdf/node_map.h"

void node_map_reserve(NodeMap *map, size_t count) {
  NodeMap larger = {.size = 1, .count = map->count};
  while (larger.size < count * 2)
    larger.size *= 2;
  if (larger.size <= map->size)
    return;
  larger.slots = NEW(Pair, larger.size);
  for (size_t i = 0; i < map->size; i++)
    if (map->slots[i].value)
      *node_map_slot(&larger, map->slots[i].key) = map->slots[i];
  free(map->slots);
  *map = larger;
}

void node_map_clear(NodeMap *map) {
  if (map->count)
    memset(map->slots, 0, map->size * sizeof *map->slots);
  map->count = 0;
}
