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

typedef struct {
  Draft *draft;
  Buffer packed;  // sized records
  size_t records; // of which this is a sample
} Sample;

static void train_dictionary(const Sample *sample) {
  Record record = {0};
  Buffer texts = {0};
  VECTOR(size_t) sizes = {0};
  for (Text rest = buffer_text(&sample->packed);
       rest.size && texts.count < MIN(MAX_TRAINING_BYTES, sample->records * 12);) {
    size_t start = texts.count;
    record_unpack(&record, take_sized(&rest));
    store_frame_text(&record, &texts);
    PUSH(sizes, texts.count - start);
  }
  Buffer *dictionary = &sample->draft->sections[SECTION_DICTIONARY];
  size_t room = MIN(MAX_DICTIONARY_BYTES, texts.count / 8);
  size_t size = ZDICT_trainFromBuffer(buffer_extend(dictionary, room), room, texts.items,
                                      sizes.items, (unsigned)sizes.count);
  dictionary->count = ZDICT_isError(size) ? 0 : size; // A few records are too few to train on.
  record_free(&record);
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

static void number_common_words(const Sample *sample) {
  Record record = {0};
  Catalog words = {0};
  Pairs counts = {0};
  for (Text rest = buffer_text(&sample->packed); rest.size;) {
    record_unpack(&record, take_sized(&rest));
    static const Field searched[] = {FIELD_TITLE, FIELD_VENUE, FIELD_ABSTRACT, FIELD_KEYWORDS};
    for (size_t i = 0; i < COUNT(searched); i++)
      count_words(record.fields[searched[i]], &words, &counts);
    EACH (person, record.people)
      count_words(name_without_number(person->name), &words, &counts);
  }
  pairs_sort(counts.items, counts.count);
  Numbering numbering = {.draft = sample->draft};
  EACH (count, counts)
    if (UINT64_MAX - count->key >= COMMON_COUNT)
      number_word(&numbering, catalog_key(&words, (uint32_t)count->value));
  sample->draft->view.counts.common_words = (uint32_t)sample->draft->words.ends.count;
  numbering_free(&numbering);
  record_free(&record);
  catalog_free(&words);
  free(counts.items);
}

static bool learn(Task *task) {
  (task->number ? number_common_words : train_dictionary)(task->shared);
  return true;
}

bool sample_learn(Draft *draft, const Pending *pending, unsigned workers, Error *error) {
  Sample sample = {.draft = draft, .records = pending->records.count};
  bool loaded = true;
  for (uint64_t i = 0; loaded && i < MIN(MAX_SAMPLES, sample.records / 8); i++) {
    Place place = pending->records
                      .items[pending->order.items[text_hash(BYTES_OF(i), 0) % sample.records].value]
                      .place;
    if (place_size(place) > MAX_SAMPLE_BYTES)
      continue;
    buffer_add_varint(&sample.packed, place_size(place));
    loaded = spill_load(&pending->spill, place, &sample.packed, error);
  }
  loaded = loaded && parallel_run(2, workers, learn, &sample, error);
  buffer_free(&sample.packed);
  return loaded;
}
