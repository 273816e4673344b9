// The bytes of an index file; docs/format.md describes them. A "doc" is a record's number, which
// is its Xapian document id less one.
#pragma once

#include "indexer/base/commonest.h"
#include "indexer/format/record.h"
#include "indexer/format/sections.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "index files are little-endian");

enum { FORMAT_VERSION = 2, SECTION_ALIGNMENT = 64, ID_BITS = 26, MAX_DOCS = 1 << ID_BITS };
// Alone, a record is too short to compress well; with many, too slow to read.
enum { FRAME_DOCS = 4 };
#define FORMAT_MAGIC "pubdexIX"

// The tags of fields, types and a person's details stay below this.
enum { MAX_TAGS = 64, SECTION_TAG_BYTES = 23 };
_Static_assert((int)FIELD_COUNT < MAX_TAGS && (int)TYPE_COUNT < MAX_TAGS, "tags fit their masks");

// The file ends with one of these for each section, and then the footer.
typedef struct {
  char tag[SECTION_TAG_BYTES]; // padded with zeros
  uint8_t is_stored;           // It cannot be derived from the others.
  uint64_t offset, size;
  uint64_t checksum; // XXH3 of the section and the zeros that align the next
} SectionEntry;

// Every version ends in `version` and `magic`.
typedef struct {
  uint64_t sections;
  uint64_t checksum; // of their entries
  uint64_t version;
  char magic[8];
} Footer;

// Add at the end only: what an older file lacks reads as zero.
typedef struct {
  uint32_t docs;
  uint32_t records;       // visible docs
  uint32_t hidden;        // stored records, less the visible ones that stand for them
  uint32_t dead;          // docs that updates have replaced or removed
  uint32_t docs_at_build; // before any update appended to them
  uint32_t common_words;  // Words from this number on are rare, and have tails.
  uint64_t tail_prefix_bytes;
  uint64_t updated;                               // in Unix time
  uint64_t used_fields, used_types, used_details; // a bit for each tag that some doc has
} Counts;

// What the records of one volume, such as a year's proceedings, have in common. Its texts are in
// SECTION_VOLUME_LABELS.
typedef struct {
  uint32_t venue;          // in SECTION_VENUES
  uint32_t doi_registrant; // 1145 for DOIs such as 10.1145/359545.359563; 0 without a DOI
  uint16_t year;
  uint8_t type;
  uint8_t authority : 7;
  bool is_profile : 1;
} Volume;

// A doc's entry in SECTION_CITATIONS.
typedef struct {
  uint32_t count_plus_one : 31; // 0 if it is unknown
  bool is_from_file : 1;        // rather than stated by the record's own source
} CitationCount;

// Of a count that is NO_ID if unknown.
static inline CitationCount citation_count(uint32_t count, bool is_from_file) {
  return (CitationCount){(count + 1) & INT32_MAX, is_from_file};
}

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

// Docs as varint gaps, in the entry of SECTION_GAPS with the same number. A list is of one word
// that is too frequent to decode from Xapian each time, or it is a tail: the docs with any rare
// word of one prefix, which spares a prefix query thousands of short posting lists.
typedef struct {
  uint32_t name; // a word's number below FIRST_TAIL_NAME, else a prefix
  uint32_t count;
  uint32_t next_doc; // the last doc + 1, from which the next gap counts
} GapList;

enum { FIRST_TAIL_NAME = 1 << 24 };

static inline size_t tail_prefix_bytes(const Counts *counts) {
  return counts->tail_prefix_bytes;
}

enum { FACET_VALUES = 10, SUMMARY_VALUES = 256 };

typedef struct {
  Counted authors[SUMMARY_VALUES], venues[SUMMARY_VALUES]; // Replies use FACET_VALUES of them.
  uint32_t most_of_other_authors, most_of_other_venues;    // No value that is not listed has more.
  uint32_t types[MAX_TAGS];
  uint32_t years[LAST_YEAR - FIRST_YEAR + 1];
} Facets;

// The facets of the visible docs of a large dense set, counted in advance.
typedef struct {
  uint32_t set; // its place among the dense sets; NO_ID for all docs
  uint32_t docs;
  Facets facets;
} Summary;
