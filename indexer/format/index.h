// An index, read in place. Opening checks the sizes of sections but not their contents, so every
// number taken from them is checked where it is used.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/base/error.h"
#include "indexer/format/id_table.h"
#include "indexer/format/layout.h"

// Of a section's entries.
typedef struct {
  uint32_t start, end;
} Range;

typedef struct {
  Counts counts;
  size_t blocks; // of a bitset of docs
  Text sections[SECTION_COUNT];

  List frames, rows, people, labels, venues, words;
  const uint64_t *stored;    // the docs that no update has replaced or removed
  const uint64_t *visible;   // the stored docs that no other source's record of the same work hides
  const uint64_t *odd_names; // the docs with a word in a name that is seldom in one
  const uint32_t *doc_volumes;
  const uint64_t *digests;
  const uint16_t *priors; // Lower is better. They ascend within each run of docs.
  ARRAY(uint32_t) run_ends;
  ARRAY(Volume) volumes;
  const uint32_t *volume_counts;
  const WordCount *word_counts;
  ARRAY(uint32_t) keys, key_slots;
  ARRAY(uint64_t) dense_names;
  const uint64_t *dense_sets;
  ARRAY(GapList) gap_lists;
  ARRAY(Summary) summaries;
  ARRAY(Counted) prolific; // the names on most visible docs, descending; all others are on fewer
  IdTable by_key, by_doi, by_title, by_person_id;

  // Of an index that was opened from a file.
  char *path;
  int fd;
  Text file;
  Footer footer;
} Index;

// The caller closes the index, which any number of threads may read.
Index *index_open(const char *path, Error *error);
void index_close(Index *index);
// Points the views at `counts` and `sections`.
void index_attach(Index *index);

// Compares a section, or every byte of the file, with the checksums.
bool index_verify_section(const Index *index, Section section, Error *error);
bool index_verify(const Index *index, Error *error);
// Lets the kernel take back the mapped pages that were read so far.
void index_release_pages(const Index *index);
// Sets the error for damage found in `part`.
bool index_damaged(const Index *index, const char *part, Error *error);

// A path that opens this very file, even after another was renamed over it.
typedef struct {
  char string[32];
} SameFile;
SameFile index_same_file(const Index *index);

uint64_t footer_checksum(const Footer *footer);
// The checksum of `size` bytes of a file.
bool extent_checksum(int fd, uint64_t offset, uint64_t size, uint64_t *checksum);

static inline uint64_t section_padded(uint64_t size) {
  return (size + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
}

static inline uint32_t index_volume_id(const Index *index, uint32_t doc) {
  uint32_t id = index->doc_volumes[doc];
  return id < index->volumes.count ? id : 0;
}

static inline const Volume *index_volume(const Index *index, uint32_t doc) {
  return &index->volumes.items[index_volume_id(index, doc)];
}

// A type that a later release added reads as "other".
static inline RecordType volume_type(const Volume *volume) {
  return volume->type < TYPE_COUNT ? volume->type : TYPE_OTHER;
}

static inline uint32_t volume_label_id(const Index *index, const Volume *volume, Field field) {
  (void)index;
  return volume->labels[field - FIELD_VENUE];
}

static inline Text volume_label(const Index *index, const Volume *volume, Field field) {
  return list_key(&index->labels, volume_label_id(index, volume, field));
}

static inline WordCount index_word_count(const Index *index, uint32_t word) {
  return word < index->words.count ? index->word_counts[word] : (WordCount){0};
}

static inline Text index_gaps(const Index *index, size_t list) {
  return text_from(text_head(index->sections[SECTION_GAPS], index->gap_lists.items[list].end),
                   list ? index->gap_lists.items[list - 1].end : 0);
}

// The dense set with this name, or NULL.
const uint64_t *index_dense_set(const Index *index, uint64_t name);
