#include "indexer/write/inversion.h"

#include "indexer/base/threshold.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/word_batch.h"
#include "shim/xapian_shim.h"

// Larger parts are slower to write; smaller ones leave more chunks in the merged posting lists.
enum { MAX_PART_DOCS = 360000, MIN_PART_DOCS = 1000 };
// Xapian gathers a batch's postings in trees, which leave the processor's cache as it grows, and
// then reads and writes nearly every block of the part. For dblp records on an AMD EPYC, these took
// the least processor time among batches of 1,000 to 100,000 docs and blocks of 2 to 64 KiB.
enum { BATCH_DOCS = 6000, PART_BLOCK_BYTES = 1 << 16 };
enum { PLACE_BITS = 6, SORTED_TERMS = 1 << PLACE_BITS, ORDERED_LETTERS = 5, LANES = 8 };

static uint32_t first_doc(const Inversion *inversion) {
  return inversion->old ? inversion->old->counts.docs : 0;
}

void inversion_plan(Inversion *inversion, unsigned workers) {
  size_t docs = inversion->records->counts.docs - first_doc(inversion),
         rounds = docs / ((size_t)workers * threshold(MAX_PART_DOCS)) + 1;
  inversion->parts = MIN(rounds * workers, docs / MIN_PART_DOCS + 1);
  progress_begin(inversion->progress, STAGE_INDEXING, docs);
}

static uint32_t part_start(const Inversion *inversion, size_t part) {
  size_t docs = inversion->records->counts.docs - first_doc(inversion);
  return first_doc(inversion) + (uint32_t)(docs * part / inversion->parts);
}

static const char *part_path(const Inversion *inversion, size_t part, Arena *arena) {
  return arena_join_with(arena, text_of(inversion->scratch_directory), "/part",
                         text_of_number(part, &(Digits){0}))
      .data;
}

static bool xapian_failed(const Inversion *inversion, Error *error) {
  return FAIL(error, "cannot write in %s: %s", inversion->scratch_directory, xapian_error());
}

// Sorts like the term, if that starts with small letters.
static int32_t rough_order(Text term) {
  int32_t order = 0;
  for (size_t i = 0; i < ORDERED_LETTERS; i++)
    order = order << 5 | (term.data[MIN(i, term.size - 1)] & 31 & -(i < term.size));
  return order;
}

// A document keeps its terms in a tree, which takes half the time when they come in order, as the
// processor can then predict its branches. So a term's rank is counted, which needs none.
PER_CPU static void sort_roughly(const Text *terms, size_t count, Text *sorted) {
  typedef int32_t Lanes __attribute__((vector_size(LANES * sizeof(int32_t))));
  int32_t keys[SORTED_TERMS] = {0};
  for (size_t i = 0; i < count; i++)
    keys[i] = (terms[i].size ? rough_order(terms[i]) << PLACE_BITS : 0) | (int32_t)i;
  int32_t ranks[SORTED_TERMS];
  for (size_t first = 0; first < count; first += LANES) {
    Lanes some, smaller = {0};
    memcpy(&some, keys + first, sizeof some);
    for (size_t i = 0; i < count; i++)
      smaller -= keys[i] < some;
    memcpy(ranks + first, &smaller, sizeof smaller);
  }
  for (size_t i = 0; i < count; i++)
    sorted[ranks[i]] = terms[i];
}

static void find_terms(const Index *index, const WordBatch *batch, Texts *terms) {
  terms->count = 0;
  RESERVE(*terms, batch->words.count);
  word_batch_prefetch(batch, index->words.ends, sizeof *index->words.ends);
  EACH (word, batch->words)
    prefetch(index->words.bytes.data + list_offset(&index->words, *word));
  EACH (word, batch->words)
    terms->items[terms->count++] = lexicon_form(index, *word);
}

static bool add_doc(XapianWriter *writer, const Texts *terms, size_t start, size_t end) {
  for (; start < end; start += SORTED_TERMS) {
    size_t count = MIN(end - start, SORTED_TERMS);
    Text sorted[SORTED_TERMS];
    sort_roughly(terms->items + start, count, sorted);
    for (size_t i = 0; i < count; i++)
      if (!xapian_writer_add_term(writer, sorted[i].data, sorted[i].size))
        return false;
  }
  return xapian_writer_end_document(writer);
}

bool inversion_write_part(const Inversion *inversion, size_t part, Error *error) {
  Arena arena = {0};
  XapianWriter *writer = xapian_writer_new(part_path(inversion, part, &arena), PART_BLOCK_BYTES);
  WordBatch batch = {part_start(inversion, part), part_start(inversion, part + 1)};
  Texts terms = {0};
  bool good = writer;
  for (size_t uncommitted = 0; good && word_batch_next(inversion->records, &batch);) {
    find_terms(inversion->records, &batch, &terms);
    for (size_t i = 0; good && i < batch.some.count; i++)
      good = add_doc(writer, &terms, batch.starts[i], batch.starts[i + 1]);
    inversion->progress->done += batch.some.count;
    uncommitted += batch.some.count;
    // The last docs of a part join the batch before them, so a small part has only one.
    if (good && uncommitted >= BATCH_DOCS && batch.end_doc - batch.next_doc > BATCH_DOCS * 3 / 5) {
      good = xapian_writer_commit(writer);
      uncommitted = 0;
    }
  }
  good = (good && xapian_writer_commit(writer)) || xapian_failed(inversion, error);
  xapian_writer_free(writer);
  word_batch_free(&batch);
  free(terms.items);
  arena_free(&arena);
  return good;
}

bool inversion_merge(const Inversion *inversion, const char *path, Error *error) {
  Arena arena = {0};
  VECTOR(const char *) inputs = {0};
  SameFile old_file = inversion->old ? index_same_file(inversion->old) : (SameFile){0};
  if (inversion->old)
    PUSH(inputs, old_file.string);
  for (size_t part = 0; part < inversion->parts; part++)
    PUSH(inputs, part_path(inversion, part, &arena));
  progress_begin(inversion->progress, STAGE_SAVING, 0);
  bool merged = xapian_merge(inputs.items, inputs.count, path) || xapian_failed(inversion, error);
  free(inputs.items);
  arena_free(&arena);
  return merged;
}
