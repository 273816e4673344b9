// A word has from no target to several, of either kind, and branches on that cannot be predicted.
// So each step is a plain loop over all the postings of a batch of docs.
#include "indexer/write/word_targets.h"

#include "indexer/base/bitset.h"
#include "indexer/format/word_batch.h"

// Copying this many targets takes less time than copying the exact number.
enum { USUAL_TARGETS = 4 };

typedef struct {
  uint32_t target, doc;
} TargetDoc;

typedef VECTOR(TargetDoc) TargetDocs;

// The targets of each word, back to back.
typedef struct {
  uint32_t *starts, *targets;
} Table;

static Table table_of(const WordTargets *targets, uint32_t words) {
  Table table = {NEW(uint32_t, words + 1), NEW(uint32_t, targets->pairs.count + USUAL_TARGETS)};
  EACH (pair, targets->pairs)
    table.starts[pair->word]++;
  for (uint32_t word = 1; word <= words; word++)
    table.starts[word] = narrow_offset((uint64_t)table.starts[word] + table.starts[word - 1]);
  EACH (pair, targets->pairs)
    table.targets[--table.starts[pair->word]] = pair->target;
  return table;
}

static void list_postings(Table table, const WordBatch *batch, TargetDocs *postings) {
  size_t count = USUAL_TARGETS;
  EACH (word, batch->words) {
    prefetch(table.targets + table.starts[*word]);
    count += table.starts[*word + 1] - table.starts[*word];
  }
  postings->count = 0;
  RESERVE(*postings, count);
  TargetDoc *next = postings->items;
  for (size_t place = 0; place < batch->some.count; place++)
    for (size_t at = batch->starts[place]; at < batch->starts[place + 1]; at++) {
      const uint32_t *start = table.starts + batch->words.items[at];
      uint32_t doc = batch->some.docs[place], size = start[1] - *start;
      const uint32_t *targets = table.targets + *start;
      for (uint32_t i = 0; i < USUAL_TARGETS; i++)
        next[i] = (TargetDoc){targets[i], doc};
      for (uint32_t i = USUAL_TARGETS; i < size; i++)
        next[i] = (TargetDoc){targets[i], doc};
      next += size;
    }
  postings->count = (size_t)(next - postings->items);
}

// Leaves the postings of lists, with the lists' own numbers. `bits` has a spare one at its end.
static void add_to_sets(const Index *index, TargetDocs *postings, uint64_t *bits, uint64_t *block) {
  uint32_t sets = (uint32_t)index->dense_names.count;
  TargetDoc *kept = postings->items;
  for (const TargetDoc *next = kept, *end = next + postings->count; next < end; next++) {
    TargetDoc posting = *next;
    bits[MIN(posting.target, sets)] |= UINT64_C(1) << posting.doc % 64;
    *kept = (TargetDoc){posting.target - sets, posting.doc};
    kept += posting.target >= sets;
  }
  postings->count = (size_t)(kept - postings->items);
  for (uint32_t set = 0; set < sets; set++) {
    block[set * index->blocks] |= bits[set];
    bits[set] = 0;
  }
}

static void add_to_lists(GrowingList *lists, const TargetDocs *postings) {
  enum { END_AHEAD = 8, LIST_AHEAD = 20 };
  for (size_t i = 0; i < postings->count; i++) {
    const TargetDoc *posting = &postings->items[i];
    if (i + LIST_AHEAD < postings->count) {
      prefetch(&lists[posting[LIST_AHEAD].target].list);
      prefetch(&lists[posting[LIST_AHEAD].target].gaps.capacity);
      prefetch(text_end(buffer_text(&lists[posting[END_AHEAD].target].gaps)));
    }
    GrowingList *growing = &lists[posting->target];
    if (growing->list.next_doc > posting->doc)
      continue;
    buffer_add_varint(&growing->gaps, posting->doc - growing->list.next_doc);
    growing->list.next_doc = posting->doc + 1;
    growing->list.count++;
  }
}

static void note_odd_names(const WordBatch *batch, const uint64_t *names, uint64_t *odd_names) {
  for (size_t place = 0; place < batch->some.count; place++)
    for (size_t at = batch->ends[place].title; at < batch->ends[place].names; at++)
      if (!bitset_has(names, batch->words.items[at]))
        bitset_add(odd_names, batch->some.docs[place]);
}

void word_targets_fill(WordTargets *targets, const Index *index, uint32_t first, uint64_t *sets,
                       uint64_t *odd_names) {
  Table table = table_of(targets, index->words.count);
  uint64_t *bits = NEW(uint64_t, index->dense_names.count + 1),
           *names = NEW(uint64_t, bitset_blocks(index->words.count));
  for (uint32_t word = 0; word < index->words.count; word++)
    names[word / 64] |= (uint64_t)index->word_counts[word].is_a_name << word % 64;
  TargetDocs postings = {0};
  WordBatch batch = {first, index->counts.docs};
  while (word_batch_next(index, &batch)) {
    note_odd_names(&batch, names, odd_names);
    list_postings(table, &batch, &postings);
    add_to_sets(index, &postings, bits, sets + batch.some.docs[0] / 64);
    add_to_lists(targets->lists.items, &postings);
  }
  word_batch_free(&batch);
  void *owned[] = {postings.items, bits, names, table.starts, table.targets};
  for (size_t i = 0; i < COUNT(owned); i++)
    free(owned[i]);
}
