#include "indexer/write/inversion.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/row.h"
#include "shim/xapian_shim.h"

// Larger parts are slower to write; smaller ones leave more chunks in the merged posting lists.
enum { MAX_PART_DOCS = 360000, MIN_PART_DOCS = 1000, PROGRESS_STEP = 1024 };
// Xapian gathers a batch's postings in trees, which leave the processor's cache as it grows, and
// then reads and writes nearly every block of the part. For dblp records on an AMD EPYC, these took
// the least processor time among batches of 1,000 to 100,000 docs and blocks of 2 to 64 KiB.
enum { BATCH_DOCS = 6000, PART_BLOCK_BYTES = 1 << 16 };
enum { PLACE_BITS = 6, SORTED_TERMS = 1 << PLACE_BITS, ORDERED_LETTERS = 5, LANES = 8 };

typedef struct {
  const Inversion *inversion;
  size_t first_doc, docs, count;
} Parts;

static Parts plan_parts(const Inversion *inversion) {
  size_t first = inversion->old ? inversion->old->counts.docs : 0,
         docs = inversion->records->counts.docs - first,
         rounds = docs / ((size_t)inversion->workers * threshold(MAX_PART_DOCS)) + 1;
  return (Parts){inversion, first, docs,
                 MIN(rounds * inversion->workers, docs / MIN_PART_DOCS + 1)};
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

static bool add_doc(XapianWriter *writer, const Index *index, uint32_t doc, Ids *words) {
  index_doc_words(index, doc, words);
  EACH (word, *words)
    prefetch(list_at(&index->words, *word).data);
  for (size_t first = 0; first < words->count; first += SORTED_TERMS) {
    size_t count = MIN(words->count - first, SORTED_TERMS);
    Text terms[SORTED_TERMS], sorted[SORTED_TERMS];
    for (size_t i = 0; i < count; i++)
      terms[i] = lexicon_form(index, words->items[first + i]);
    sort_roughly(terms, count, sorted);
    for (size_t i = 0; i < count; i++)
      if (!xapian_writer_add_term(writer, sorted[i].data, sorted[i].size))
        return false;
  }
  return xapian_writer_end_document(writer);
}

static bool write_part(Task *task) {
  const Parts *parts = task->shared;
  const Inversion *inversion = parts->inversion;
  Arena arena = {0};
  XapianWriter *writer =
      xapian_writer_new(part_path(inversion, task->number, &arena), PART_BLOCK_BYTES);
  Ids words = {0};
  bool good = writer;
  size_t start = parts->docs * task->number / parts->count,
         end = parts->docs * (task->number + 1) / parts->count;
  for (size_t i = start; good && i < end; i++) {
    // The last docs of a part join the batch before them, so a small part has only one.
    bool ends_batch = (i + 1 - start) % BATCH_DOCS == 0 && end - i > BATCH_DOCS * 2 / 3;
    good = add_doc(writer, inversion->records, (uint32_t)(parts->first_doc + i), &words) &&
           (!ends_batch || xapian_writer_commit(writer));
    if (i % PROGRESS_STEP == 0)
      inversion->progress->done += PROGRESS_STEP;
  }
  good = (good && xapian_writer_commit(writer)) || xapian_failed(inversion, task->error);
  xapian_writer_free(writer);
  free(words.items);
  arena_free(&arena);
  return good;
}

bool inversion_write_parts(const Inversion *inversion, Error *error) {
  Parts parts = plan_parts(inversion);
  progress_begin(inversion->progress, STAGE_INDEXING, parts.docs);
  return parallel_run(parts.count, inversion->workers, write_part, &parts, error);
}

bool inversion_merge(const Inversion *inversion, const char *path, Error *error) {
  Arena arena = {0};
  VECTOR(const char *) inputs = {0};
  SameFile old_file = inversion->old ? index_same_file(inversion->old) : (SameFile){0};
  if (inversion->old)
    PUSH(inputs, old_file.string);
  for (size_t part = 0; part < plan_parts(inversion).count; part++)
    PUSH(inputs, part_path(inversion, part, &arena));
  progress_begin(inversion->progress, STAGE_SAVING, 0);
  bool merged = xapian_merge(inputs.items, inputs.count, path) || xapian_failed(inversion, error);
  free(inputs.items);
  arena_free(&arena);
  return merged;
}
