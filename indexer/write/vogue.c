#include "indexer/write/vogue.h"

#include "indexer/base/bitset.h"
#include "indexer/base/threshold.h"

#include <math.h>

enum { SAMPLE_DOCS = 500000, MIN_TITLES_FOR_VOGUE = 5, YEAR_FRACTIONS = 256 };
enum { MAX_YEARS_BEHIND = 10, MAX_YEARS_AHEAD = 20, COMMONNESS_STEPS = 8 };

// A large index is judged by a sample. Digests choose it, as they do not depend on history.
static Ids draw_sample(const Index *index) {
  uint64_t cutoff = threshold(SAMPLE_DOCS) * (UINT16_MAX + 1) / MAX(index->counts.records, 1);
  Ids sample = {0};
  EACH_BIT (doc, index->visible, index->counts.docs)
    if ((uint16_t)index->digests[doc] <= cutoff)
      PUSH(sample, doc);
  return sample;
}

PER_CPU static void measure_words(const Index *index, const Ids *sample, WordVogue *words) {
  struct {
    uint32_t titles, dated, years;
  } *sums = allocate(index->words.count, sizeof *sums);
  for (size_t i = 0; i < sample->count; i++) {
    rows_prefetch(index, sample->items, i, sample->count);
    unsigned year = index->traits[sample->items[i]].year;
    Text title = index_row(index, sample->items[i]).words;
    for (uint32_t word, limit = index->words.count; (word = take_word(&title)) < limit;) {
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

PER_CPU static TitleVogue measure_title(const Vogue *vogue, const Index *index, uint32_t doc) {
  Text words = index_row(index, doc).words;
  int year = index->traits[doc].year, ahead = 0;
  unsigned count = 0, commonness = 0;
  for (uint32_t word; (word = take_word(&words)) < index->words.count; count++) {
    WordVogue known = vogue->words[word];
    commonness += known.commonness;
    ahead += MIN(MAX(known.year - year, -MAX_YEARS_BEHIND), MAX_YEARS_AHEAD) * (known.year != 0);
  }
  float share = 1 / (float)MAX(count, 1);
  return (TitleVogue){count, year ? (float)ahead * share : 0,
                      (float)commonness * share / COMMONNESS_STEPS};
}

static void measure_years(const Index *index, const Ids *sample, Vogue *vogue) {
  int64_t sums[TRAIT_YEARS] = {0}, counts[TRAIT_YEARS] = {0};
  for (size_t i = 0; i < sample->count; i++) {
    rows_prefetch(index, sample->items, i, sample->count);
    int year = index->traits[sample->items[i]].year;
    vogue->sampled[i] = measure_title(vogue, index, sample->items[i]);
    sums[year] += (int64_t)(vogue->sampled[i].foresight * YEAR_FRACTIONS);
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
                 .sample = draw_sample(index)};
  measure_words(index, &vogue.sample, vogue.words);
  vogue.sampled = NEW(TitleVogue, vogue.sample.count);
  measure_years(index, &vogue.sample, &vogue);
  return vogue;
}

TitleVogue vogue_of_next_title(Vogue *vogue, const Index *index, uint32_t doc) {
  bool is_sampled =
      vogue->next_sampled < vogue->sample.count && vogue->sample.items[vogue->next_sampled] == doc;
  TitleVogue title =
      is_sampled ? vogue->sampled[vogue->next_sampled++] : measure_title(vogue, index, doc);
  title.foresight -= vogue->usual_foresight[index->traits[doc].year];
  return title;
}

void vogue_free(Vogue *vogue) {
  free(vogue->words);
  free(vogue->sample.items);
  free(vogue->sampled);
}
