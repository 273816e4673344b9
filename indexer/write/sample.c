#include "indexer/write/sample.h"

#include "indexer/base/parallel.h"
#include "indexer/format/store.h"
#include "indexer/text/tokenizer.h"
#include "indexer/write/numbering.h"

#include <zdict.h>

enum {
  MAX_SAMPLES = 1 << 16,
  MAX_SAMPLE_BYTES = 1 << 16, // A larger record is not typical.
  MAX_TRAINING_BYTES = 2 << 20,
  MAX_DICTIONARY_BYTES = 1 << 18,
  COMMON_COUNT = 3,
};

// Each thread draws the same records.
typedef struct {
  Draft *draft;
  const Pending *pending;
  uint64_t drawn;
  Buffer packed;
  Record record;
  Error *error;
  bool failed;
} Sample;

// NULL at the end, or after a failure.
static const Record *draw(Sample *sample) {
  const Pending *pending = sample->pending;
  while (sample->drawn < MIN(MAX_SAMPLES, pending->records.count / 8)) {
    size_t position = text_hash(BYTES_OF(sample->drawn), 0) % pending->records.count;
    Place place = pending->records.items[pending->order.items[position].value].place;
    sample->drawn++;
    if (place_size(place) > MAX_SAMPLE_BYTES)
      continue;
    sample->packed.count = 0;
    if ((sample->failed = !spill_load(&pending->spill, place, &sample->packed, sample->error)))
      break;
    record_unpack(&sample->record, buffer_text(&sample->packed));
    return &sample->record;
  }
  return NULL;
}

static void train_dictionary(Sample *sample) {
  Buffer texts = {0};
  VECTOR(size_t) sizes = {0};
  size_t enough = MIN(MAX_TRAINING_BYTES, sample->pending->records.count * 12);
  for (const Record *record; texts.count < enough && (record = draw(sample));) {
    size_t start = texts.count;
    store_frame_text(record, &texts);
    PUSH(sizes, texts.count - start);
  }
  Buffer *dictionary = &sample->draft->sections[SECTION_DICTIONARY];
  size_t room = MIN(MAX_DICTIONARY_BYTES, texts.count / 8);
  size_t size = ZDICT_trainFromBuffer(buffer_extend(dictionary, room), room, texts.items,
                                      sizes.items, (unsigned)sizes.count);
  dictionary->count = ZDICT_isError(size) ? 0 : size; // A few records are too few to train on.
  buffer_free(&texts);
  free(sizes.items);
}

static void count_words(Text text, Catalog *words, Pairs *counts) {
  Tokenizer tokenizer;
  for (tokenizer_start(&tokenizer, text); tokenizer_next(&tokenizer);) {
    uint32_t word = catalog_intern(words, tokenizer.form);
    while (word >= counts->count)
      PUSH(*counts, (Pair){UINT64_MAX, word});
    counts->items[word].key--; // The commonest sort first.
  }
}

static void number_common_words(Sample *sample) {
  Catalog words = {0};
  Pairs counts = {0};
  for (const Record *record; (record = draw(sample));) {
    static const Field searched[] = {FIELD_TITLE, FIELD_VENUE, FIELD_ABSTRACT, FIELD_KEYWORDS};
    for (size_t i = 0; i < COUNT(searched); i++)
      count_words(record->fields[searched[i]], &words, &counts);
    EACH (person, record->people)
      count_words(name_without_number(person->name), &words, &counts);
  }
  pairs_sort(counts.items, counts.count);
  Numbering numbering = {.draft = sample->draft};
  EACH (count, counts)
    if (UINT64_MAX - count->key >= COMMON_COUNT)
      number_word(&numbering, catalog_key(&words, (uint32_t)count->value));
  sample->draft->view.counts.common_words = (uint32_t)sample->draft->words.ends.count;
  numbering_free(&numbering);
  catalog_free(&words);
  free(counts.items);
}

static bool learn(Task *task) {
  Sample sample = *(const Sample *)task->shared;
  sample.error = task->error;
  (task->number ? number_common_words : train_dictionary)(&sample);
  buffer_free(&sample.packed);
  record_free(&sample.record);
  return !sample.failed;
}

bool sample_learn(Draft *draft, const Pending *pending, unsigned workers, Error *error) {
  return parallel_run(2, workers, learn, &(Sample){draft, pending}, error);
}
