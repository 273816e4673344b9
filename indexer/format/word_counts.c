#include "indexer/format/word_counts.h"

#include "indexer/format/word_batch.h"

void word_counts_add(const Index *index, const uint64_t *docs, int step, bool notes_names,
                     WordCount *counts) {
  uint32_t *counted_in = NEW(uint32_t, index->words.count); // doc + 1
  WordBatch batch = {0, index->counts.docs, docs};
  while (word_batch_next(index, &batch))
    for (size_t place = 0; place < batch.some.count; place++) {
      uint32_t doc = batch.some.docs[place];
      WordEnds ends = batch.ends[place];
      for (size_t i = batch.starts[place]; i < batch.starts[place + 1]; i++) {
        uint32_t word = batch.words.items[i];
        if (counted_in[word] == doc + 1)
          continue;
        counted_in[word] = doc + 1;
        bool in_title = i < ends.title, in_name = !in_title & (i < ends.names);
        word_count_add(&counts[word], (WordCount){(uint32_t)step & INT32_MAX, in_name & notes_names,
                                                  (in_title - in_name) * step});
      }
    }
  word_batch_free(&batch);
  free(counted_in);
}
