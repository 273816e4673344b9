#include "search/spell/sample.h"

enum { BATCH = 512 };

Ids sample_docs(const Index *index, const DocSet *docs, size_t stride) {
  Ids sample = {0};
  uint32_t batch[BATCH], next = 0, highest = (uint32_t)(UINT32_MAX / stride);
  for (size_t count; (count = doc_set_list(docs, &next, docs->end, batch, BATCH));) {
    RESERVE(sample, count);
    for (size_t i = 0; i < count; i++) {
      sample.items[sample.count] = batch[i];
      sample.count += (uint32_t)index->digests[batch[i]] <= highest;
    }
  }
  return sample;
}
