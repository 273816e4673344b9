#include "indexer/format/word_batch.h"

#include "indexer/base/bitset.h"

static void choose_docs(WordBatch *batch) {
  Bylines *some = &batch->some;
  size_t room = WORD_BATCH_DOCS - (batch->wanted ? 0 : batch->next_doc % WORD_BATCH_DOCS);
  for (some->count = 0; some->count < room; batch->next_doc++) {
    if (batch->wanted)
      batch->next_doc = bitset_next(batch->wanted, batch->next_doc, batch->end_doc);
    if (batch->next_doc >= batch->end_doc)
      break;
    some->docs[some->count++] = batch->next_doc;
  }
}

static void prefetch_names(const Index *index, Bylines *some) {
  bylines_read(index, some);
  bylines_drop_flags(index, some);
  bylines_prefetch(some, index->people.ends, sizeof *index->people.ends);
  EACH (person, some->people)
    prefetch_entry(list_at(&index->people, *person));
}

bool word_batch_next(const Index *index, WordBatch *batch) {
  choose_docs(batch);
  prefetch_names(index, &batch->some);
  batch->words.count = 0;
  for (size_t i = 0; i < batch->some.count; i++) {
    batch->ends[i] = index_add_doc_words(index, batch->some.docs[i], &batch->words);
    batch->starts[i + 1] = batch->words.count;
  }
  return batch->some.count;
}

void word_batch_free(WordBatch *batch) {
  free(batch->words.items);
  bylines_free(&batch->some);
}
