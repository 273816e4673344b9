#include "indexer/write/inversion.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/row.h"
#include "shim/xapian_shim.h"

#include <stdio.h>

// Larger parts are slower to write; smaller ones leave more chunks in the merged posting lists.
enum { MAX_PART_DOCS = 360000, MIN_PART_DOCS = 1000, PROGRESS_STEP = 1024 };
// Xapian gathers postings in trees, which miss the processor's cache at its usual 10,000 docs. In
// profiles of dblp records on an AMD EPYC, about this many did better than 1,200 or 5,000.
enum { BATCH_DOCS = 3000 };

typedef struct {
  const Inversion *inversion;
  size_t first_doc, docs, count;
  const char **paths;
} Parts;

static bool xapian_failed(const Inversion *inversion, Error *error) {
  return FAIL(error, "cannot write in %s: %s", inversion->scratch_directory, xapian_error());
}

static bool add_doc(XapianWriter *writer, const Index *index, uint32_t doc, Ids *words) {
  index_doc_words(index, doc, words);
  EACH (word, *words)
    prefetch(list_at(&index->words, *word).data);
  EACH (word, *words) {
    Text form = lexicon_form(index, *word);
    if (!xapian_writer_add_term(writer, form.data, form.size))
      return false;
  }
  return xapian_writer_end_document(writer);
}

static bool write_part(Task *task) {
  const Parts *parts = task->shared;
  const Inversion *inversion = parts->inversion;
  XapianWriter *writer = xapian_writer_new(parts->paths[task->number]);
  Ids words = {0};
  bool good = writer;
  for (size_t i = parts->docs * task->number / parts->count;
       good && i < parts->docs * (task->number + 1) / parts->count; i++) {
    good = add_doc(writer, &inversion->records, (uint32_t)(parts->first_doc + i), &words) &&
           ((i + 1) % BATCH_DOCS || xapian_writer_commit(writer));
    if (i % PROGRESS_STEP == 0)
      inversion->progress->done += PROGRESS_STEP;
  }
  good = (good && xapian_writer_commit(writer)) || xapian_failed(inversion, task->error);
  xapian_writer_free(writer);
  free(words.items);
  return good;
}

bool inversion_write(const Inversion *inversion, Error *error) {
  const Index *old = inversion->old;
  size_t first = old ? old->counts.docs : 0, docs = inversion->records.counts.docs - first;
  size_t rounds = docs / ((size_t)inversion->workers * threshold(MAX_PART_DOCS)) + 1;
  Parts parts = {inversion, first, docs,
                 MIN(rounds * inversion->workers, docs / MIN_PART_DOCS + 1)};
  Arena arena = {0};
  VECTOR(const char *) inputs = {0};
  SameFile old_file = old ? index_same_file(old) : (SameFile){0};
  if (old)
    PUSH(inputs, old_file.string);
  for (size_t part = 0; part < parts.count; part++) {
    char name[32];
    snprintf(name, sizeof name, "/part%zu", part);
    PUSH(inputs, arena_join(&arena, text_of(inversion->scratch_directory), text_of(name)).data);
  }
  parts.paths = inputs.items + inputs.count - parts.count;
  progress_begin(inversion->progress, STAGE_INDEXING, docs);
  bool written = parallel_run(parts.count, inversion->workers, write_part, &parts, error);
  progress_begin(inversion->progress, STAGE_SAVING, 0);
  written = written && (xapian_merge(inputs.items, inputs.count, inversion->output) ||
                        xapian_failed(inversion, error));
  free(inputs.items);
  arena_free(&arena);
  return written;
}
