// The bytes of an index file; docs/format.md describes them. A "doc" is a record's number, which
// is its Xapian document id less one.
#pragma once

#include "indexer/base/commonest.h"
#include "indexer/format/record.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "index files are little-endian");

enum { FORMAT_VERSION = 1, SECTION_ALIGNMENT = 64, ID_BITS = 26, MAX_DOCS = 1 << ID_BITS };
// Alone, a record is too short to compress well; with many, too slow to read.
enum { FRAME_DOCS = 4 };
#define FORMAT_MAGIC "pubdexIX"

// A section named _ENDS holds the end offset of each entry of the one before it.
typedef enum {
  SECTION_XAPIAN,
  // The stored records, from which all else can be rebuilt.
  SECTION_DICTIONARY,
  SECTION_FRAMES,
  SECTION_FRAME_ENDS,
  SECTION_ROWS,
  SECTION_ROW_ENDS,
  SECTION_PEOPLE,
  SECTION_PERSON_ENDS,
  SECTION_LABELS,
  SECTION_LABEL_ENDS,
  SECTION_VOLUMES,
  SECTION_DOC_VOLUMES,
  SECTION_STORED,
  // Derived from them.
  SECTION_VISIBLE,
  SECTION_DIGESTS,
  SECTION_PRIORS,
  SECTION_RUN_ENDS,
  SECTION_VENUES,
  SECTION_VENUE_ENDS,
  SECTION_WORDS,
  SECTION_WORD_ENDS,
  SECTION_WORD_COUNTS,
  SECTION_VOLUME_COUNTS,
  SECTION_KEYS,
  SECTION_KEY_SLOTS,
  SECTION_BY_KEY,
  SECTION_BY_DOI,
  SECTION_BY_TITLE,
  SECTION_BY_PERSON_ID,
  SECTION_DENSE_NAMES,
  SECTION_DENSE_SETS,
  SECTION_GAP_LISTS,
  SECTION_GAPS,
  SECTION_ODD_NAMES,
  SECTION_SUMMARIES,
  SECTION_PROLIFIC,
  SECTION_COUNT,
} Section;

static inline bool section_is_derived(Section section) {
  return section == SECTION_XAPIAN || section > SECTION_STORED;
}

typedef struct {
  uint32_t docs;
  uint32_t records;       // visible docs
  uint32_t docs_at_build; // before any update appended to them
  uint32_t common_words;  // Words from this number on are rare, and have tails.
} Counts;

typedef struct {
  uint64_t offset, size;
  uint64_t checksum; // XXH3 of the section and the zeros that align the next
} Extent;

// The last bytes of the file. Every version ends in `version` and `magic`.
typedef struct {
  Extent sections[SECTION_COUNT];
  Counts counts;

  uint64_t checksum; // of what precedes it here
  uint64_t version;
  char magic[8];
} Footer;

// What the records of one volume have in common.
typedef struct {
  uint32_t labels[FIELD_SOURCE + 1 - FIELD_VENUE]; // of the fields from FIELD_VENUE on
  uint32_t venue;                                  // in SECTION_VENUES
  uint16_t year;
  uint8_t type, authority;
} Volume;

// How many visible records have a word.
typedef struct {
  uint32_t anywhere : 31;
  bool is_a_name : 1; // If not, only the docs of SECTION_ODD_NAMES can have it in a name.
  int32_t title_lead; // those that have it in the title, less those that have it only in a name
} WordCount;

static inline void word_count_add(WordCount *sum, WordCount added) {
  sum->anywhere = ((uint32_t)sum->anywhere + added.anywhere) & INT32_MAX;
  sum->is_a_name |= added.is_a_name;
  sum->title_lead = (int32_t)((uint32_t)sum->title_lead + (uint32_t)added.title_lead);
}

// The first bytes of a key as a big-endian number, padded with zeros to four, so that prefixes sort
// like keys.
typedef uint32_t KeyPrefix;

static inline KeyPrefix key_prefix_of(Text key, size_t bytes) {
  KeyPrefix prefix = 0;
  for (size_t i = 0; i < sizeof prefix; i++)
    prefix = prefix << 8 | (uint8_t)text_at(text_head(key, bytes), i);
  return prefix;
}

// A dense set is a bitset of the docs with one word, named by the word's number, or with one short
// prefix, named by its prefix with this bit. The names are sorted.
#define DENSE_PREFIX (UINT64_C(1) << 32)

static inline uint64_t dense_prefix_name(Text prefix) {
  return DENSE_PREFIX | key_prefix_of(prefix, sizeof(KeyPrefix));
}

// Docs as varint gaps in SECTION_GAPS. A list is of one word that is too frequent to decode from
// Xapian each time, or it is a tail: the docs with any rare word of one prefix, which spares a
// prefix query thousands of short posting lists.
typedef struct {
  uint32_t name; // a word's number below FIRST_TAIL_NAME, else a prefix
  uint32_t end, count;
  uint32_t next_doc; // the last doc + 1, from which the next gap counts
} GapList;

enum { FIRST_TAIL_NAME = 1 << 24 };

// Longer prefixes cost more entries, which pays once the tails are long.
static inline size_t tail_prefix_bytes(const Counts *counts) {
  return counts->docs_at_build > 2000000 ? 4 : 3;
}

enum { FACET_VALUES = 10, SUMMARY_VALUES = 256 };

typedef struct {
  Counted authors[SUMMARY_VALUES], venues[SUMMARY_VALUES]; // Replies use FACET_VALUES of them.
  uint32_t most_of_other_authors, most_of_other_venues;    // No value that is not listed has more.
  uint32_t types[TYPE_COUNT];
  uint32_t years[LAST_YEAR - FIRST_YEAR + 1];
} Facets;

// The facets of the visible docs of a large dense set, counted in advance.
typedef struct {
  uint32_t set; // its place among the dense sets; NO_ID for all docs
  uint32_t docs;
  Facets facets;
} Summary;
