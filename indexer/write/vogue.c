#include "indexer/write/vogue.h"

#include "indexer/base/bitset.h"
#include "indexer/base/threshold.h"

#include <math.h>

enum { SAMPLE_DOCS = 500000, MIN_TITLES_FOR_VOGUE = 5, YEAR_FRACTIONS = 256 };

// A large index is judged by a sample. Digests choose it, as they do not depend on history.
static Ids draw_sample(const Index *index) {
  uint64_t cutoff = threshold(SAMPLE_DOCS) * (UINT16_MAX + 1) / MAX(index->counts.records, 1);
  Ids sample = {0};
  EACH_BIT (doc, index->visible, index->counts.docs)
    if ((uint16_t)index->digests[doc] <= cutoff)
      PUSH(sample, doc);
  return sample;
}

static void measure_words(const Index *index, const Ids *sample, WordVogue *words) {
  struct {
    uint32_t titles, dated, years;
  } *sums = allocate(index->words.count, sizeof *sums);
  for (size_t i = 0; i < sample->count; i++) {
    rows_prefetch(index, sample->items, i, sample->count);
    unsigned year = index->traits[sample->items[i]].year;
    Text title = index_row(index, sample->items[i]).words;
    for (uint32_t word; (word = take_word(&title)) < index->words.count;) {
      sums[word].titles++;
      sums[word].dated += year != 0;
      sums[word].years += year;
    }
  }
  for (uint32_t word = 0; word < index->words.count; word++) {
    uint32_t dated = sums[word].dated;
    if (sums[word].titles)
      words[word].commonness = (uint8_t)(logf((float)sums[word].titles + 1) * COMMONNESS_STEPS);
    if (dated >= MIN_TITLES_FOR_VOGUE)
      words[word].year = (uint8_t)((sums[word].years + dated / 2) / dated);
  }
  free(sums);
}

static void measure_years(const Index *index, const Ids *sample, Vogue *vogue) {
  int64_t sums[TRAIT_YEARS] = {0}, counts[TRAIT_YEARS] = {0};
  for (size_t i = 0; i < sample->count; i++) {
    rows_prefetch(index, sample->items, i, sample->count);
    int year = index->traits[sample->items[i]].year;
    TitleVogue title = vogue_of_title(vogue, index_row(index, sample->items[i]).words, year);
    sums[year] += (int64_t)(title.foresight * YEAR_FRACTIONS);
    counts[year]++;
  }
  // A year that the sample lacks is like the next that it has.
  float usual = 0;
  for (int year = TRAIT_YEARS - 1; year > 0; year--) {
    if (counts[year])
      usual = (float)sums[year] / (float)counts[year] / YEAR_FRACTIONS;
    vogue->usual_foresight[year] = usual;
  }
}

Vogue vogue_measure(const Index *index) {
  Vogue vogue = {.words = allocate_table(index->words.count, sizeof(WordVogue)),
                 .word_count = index->words.count};
  Ids sample = draw_sample(index);
  measure_words(index, &sample, vogue.words);
  measure_years(index, &sample, &vogue);
  free(sample.items);
  return vogue;
}

void vogue_free(Vogue *vogue) {
  free(vogue->words);
}
