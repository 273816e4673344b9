// An index, read in place. Checksums rule out damage but not a crafted file, so every number taken
// from a section is checked where it is used.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/base/error.h"
#include "indexer/base/mapped_file.h"
#include "indexer/format/id_table.h"
#include "indexer/format/layout.h"
#include "indexer/format/traits.h"

// Of a section's entries.
typedef struct {
  uint32_t start, end;
} Range;

typedef struct {
  Counts counts;
  size_t blocks; // of a bitset of docs
  Text sections[SECTION_COUNT];

  List frames, rows, people, labels, venues, words, gaps;
  const uint64_t *stored; // the docs that no update has replaced or removed
  // What searches see: the stored publications, with one merged doc in place of several of one
  // work.
  const uint64_t *visible;
  const uint64_t *profiles;  // the stored docs that describe people
  const uint64_t *odd_names; // the docs with a word in a name that is seldom in one
  const uint32_t *doc_volumes;
  const uint64_t *digests;
  const Traits *traits;
  const TierLimits *tier_limits;
  const uint8_t *months;          // from 1, or 0
  ARRAY(CitationCount) citations; // for each doc, or none at all
  ARRAY(Volume) volumes;
  const uint32_t *volume_labels; // for each volume, a label for each field of SECTION_VOLUME_FIELDS
  uint8_t label_columns[FIELD_COUNT]; // a field's place among those + 1, or 0
  const uint32_t *volume_counts;
  const WordCount *word_counts;
  ARRAY(uint32_t) keys, key_slots;
  ARRAY(uint64_t) dense_names;
  const uint64_t *dense_sets;
  ARRAY(GapList) gap_lists;
  ARRAY(Summary) summaries;
  ARRAY(Counted) prolific; // the names on most visible docs, descending; all others are on fewer
  IdTable by_key, by_doi, by_title, by_person_id;

  // Of a draft: its first frames stay in the old index, and `frames` has a hole in their place.
  List inherited_frames;

  // Of an index that was opened from a file.
  char *path;
  MappedFile mapped;
  Text file;
  Footer footer;
  ARRAY(SectionEntry) entries;
  bool stores_more;  // A later release wrote it, with stored data that this one would lose.
  bool was_verified; // as it was opened
} Index;

extern const char section_tags[SECTION_COUNT][SECTION_TAG_BYTES];

// Opens an index that is whole: it is verified now, unless that was done before and it has not
// changed. The caller closes the index, which any number of threads may read.
Index *index_open(const char *path, Error *error);
// For a writer. One of an older format version has only its file and its footer's version.
Index *index_open_unverified(const char *path, Error *error);
void index_close(Index *index);
// Notes that the file is whole, since its writer has just made it with this footer's checksum.
void index_vouch(const char *path, uint64_t checksum);

// Points the views at `counts` and `sections`.
void index_attach(Index *index);
bool index_stored_sizes_agree(const Index *index);
bool index_derived_sizes_agree(const Index *index);

// These compare a section, the stored ones, or every byte of the file with the checksums.
bool index_verify_extent(const Index *index, const SectionEntry *entry, Error *error);
bool index_verify_stored(const Index *index, Error *error);
bool index_verify(const Index *index, Error *error);
// False if the file was written over since it was opened. Ask before giving out what was read.
bool index_is_intact(const Index *index, Error *error);
// Lets the kernel take back the mapped pages that were read so far.
void index_release_pages(const Index *index);
// The same for the frames alone, which in a draft too are a mapped file.
void index_release_frames(const Index *index);
// Has the kernel drop a section from its cache, but for the pages that another process has mapped.
void index_uncache(const Index *index, Section section);
// These set the error for damage in `part`, which a rebuild may mend, or cannot.
bool index_damaged(const Index *index, const char *part, Error *error);
bool index_lost(const Index *index, const char *part, Error *error);

// A path that opens this very file, even after another was renamed over it.
typedef struct {
  char string[32];
} SameFile;
SameFile index_same_file(const Index *index);

uint64_t footer_checksum(Text entries);
// The checksum of `size` bytes of a file.
bool extent_checksum(int fd, uint64_t offset, uint64_t size, uint64_t *checksum);

static inline uint64_t section_padded(uint64_t size) {
  return (size + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
}

// Where a section starts in the file.
static inline uint64_t index_offset_of(const Index *index, Section section) {
  return (uint64_t)(index->sections[section].data - index->file.data);
}

static inline Text index_frame(const Index *index, uint32_t frame) {
  return list_at(frame < index->inherited_frames.count ? &index->inherited_frames : &index->frames,
                 frame);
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

// NO_ID if the index keeps no such field for its volumes. The volume must be one of the index's.
static inline uint32_t volume_label_id(const Index *index, const Volume *volume, Field field) {
  size_t row = (size_t)(volume - index->volumes.items), column = index->label_columns[field];
  return column
             ? index->volume_labels[row * index->sections[SECTION_VOLUME_FIELDS].size + column - 1]
             : NO_ID;
}

static inline Text volume_label(const Index *index, const Volume *volume, Field field) {
  return list_key(&index->labels, volume_label_id(index, volume, field));
}

static inline WordCount index_word_count(const Index *index, uint32_t word) {
  return word < index->words.count ? index->word_counts[word] : (WordCount){0};
}

static inline Text index_gaps(const Index *index, size_t list) {
  return list_at(&index->gaps, (uint32_t)list);
}

static inline const uint64_t *index_tier(const Index *index, size_t tier) {
  return (const uint64_t *)(const void *)(index->tier_limits + 1) + tier * index->blocks;
}

// NO_ID if it is unknown.
static inline uint32_t index_citations(const Index *index, uint32_t doc) {
  return doc < index->citations.count ? index->citations.items[doc].count_plus_one - 1U : NO_ID;
}

// The count that a file of citations gave; all zeros if none did.
static inline CitationCount index_filed_citations(const Index *index, uint32_t doc) {
  return doc < index->citations.count && index->citations.items[doc].is_from_file
             ? index->citations.items[doc]
             : (CitationCount){0};
}

// The dense set with this name, or NULL.
const uint64_t *index_dense_set(const Index *index, uint64_t name);
