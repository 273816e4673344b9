#include "indexer/format/word_counts.h"

#include "indexer/base/bitset.h"
#include "indexer/format/row.h"

void word_counts_add(const Index *index, const uint64_t *docs, int step, bool notes_names,
                     WordCount *counts) {
  uint32_t *counted_in = NEW(uint32_t, index->words.count); // doc + 1
  Ids words = {0};
  EACH_BIT (doc, docs, index->counts.docs) {
    WordEnds ends = index_doc_words(index, doc, &words);
    for (size_t i = 0; i < words.count; i++) {
      uint32_t word = words.items[i];
      if (counted_in[word] == doc + 1)
        continue;
      counted_in[word] = doc + 1;
      bool in_title = i < ends.title, in_name = !in_title && i < ends.names;
      word_count_add(&counts[word], (WordCount){(uint32_t)step & INT32_MAX, in_name && notes_names,
                                                (in_title - in_name) * step});
    }
  }
  free(words.items);
  free(counted_in);
}
