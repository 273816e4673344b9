#include "indexer/write/doc_origins.h"

void doc_origins_read(const Index *index, Ids *origins) {
  uint32_t docs = index->counts.docs;
  *origins = (Ids){NEW(uint32_t, docs), docs, docs};
  uint32_t doc = 0;
  for (Text runs = index->sections[SECTION_DOC_ORIGINS]; runs.size;) {
    uint64_t length = take_varint(&runs), set = take_varint(&runs);
    for (; length && doc < docs; length--)
      origins->items[doc++] = (uint32_t)set;
  }
}

void doc_origins_write(const Ids *origins, Buffer *out) {
  for (size_t start = 0, end = 0; start < origins->count; start = end) {
    while (end < origins->count && origins->items[end] == origins->items[start])
      end++;
    buffer_add_varint(out, end - start);
    buffer_add_varint(out, origins->items[start]);
  }
}
