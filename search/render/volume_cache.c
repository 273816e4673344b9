#include "search/render/volume_cache.h"

bool volume_cache_get(VolumeCache *cache, Text key, const Record **volume) {
  uint32_t id = catalog_find(&cache->packed, key);
  List entries = catalog_list(&cache->packed);
  Text packed = list_payload(&entries, id);
  if (packed.size)
    record_unpack(&cache->unpacked, packed);
  *volume = packed.size ? &cache->unpacked : NULL;
  return id != NO_ID;
}

bool volume_cache_load(VolumeCache *cache, Searcher *searcher, Text key, const Record **volume,
                       Error *error) {
  Buffer own_key = {0}, packed = {0};
  buffer_add(&own_key, key);
  key = buffer_text(&own_key);
  uint32_t doc = searcher_find(searcher, key);
  const Record *record = doc == NO_ID ? NULL : searcher_read(searcher, doc, error);
  if (record)
    record_pack(record, &packed);
  catalog_add(&cache->packed, key, buffer_text(&packed));
  volume_cache_get(cache, key, volume);
  buffer_free(&own_key);
  buffer_free(&packed);
  return record || doc == NO_ID;
}

void volume_cache_free(VolumeCache *cache) {
  catalog_free(&cache->packed);
  record_free(&cache->unpacked);
}
