// The proceedings and books that the records of a list are part of, each looked up once.
#pragma once

#include "indexer/base/catalog.h"
#include "search/pubdex.h"

typedef struct {
  Catalog packed; // by key; empty for one that the index lacks
  Record unpacked;
} VolumeCache;

// Both set `volume`, to NULL if the index lacks it. It is valid until the cache's next call.
// This one is false if the key has not been loaded yet.
bool volume_cache_get(VolumeCache *cache, Text key, const Record **volume);
// The key may be part of the record that the searcher read last.
bool volume_cache_load(VolumeCache *cache, Searcher *searcher, Text key, const Record **volume,
                       Error *error);
void volume_cache_free(VolumeCache *cache);
