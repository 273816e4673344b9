// A publication, as every part of pubdex sees it.
#pragma once

#include "indexer/base/buffer.h"
#include "indexer/text/dates.h"
#include "indexer/text/dblp_style.h"

// The values of these enums are the tags in index files: add at the end only.
typedef enum {
  FIELD_TITLE,
  FIELD_KEY,
  FIELD_DOI,
  FIELD_PAGES,
  FIELD_VOLUME,
  FIELD_NUMBER,
  FIELD_MONTH,
  FIELD_URL,
  FIELD_IRI,
  FIELD_PUBLISHER,
  FIELD_SCHOOL,
  FIELD_SERIES,
  FIELD_ISBN,
  FIELD_ABSTRACT,
  FIELD_KEYWORDS, // one a line
  FIELD_VENUE,
  FIELD_STREAM,
  FIELD_TOC,
  FIELD_PART_OF,
  FIELD_SOURCE,
  FIELD_DOIS,    // all of them, one a line, where there are several
  FIELD_STREAMS, // likewise
  FIELD_URLS,    // the web addresses besides FIELD_URL, one a line
  FIELD_ARXIV,
  FIELD_CITATION_KEY, // as a BibTeX or CSL file has it
  FIELD_CITATIONS,    // a count, in digits
  FIELD_AFFILIATIONS, // of a profile, one a line
  // Only the record that is merged from several of one work has these, each one a line.
  FIELD_SOURCES,
  FIELD_TWIN_KEYS, // the keys of the others
  FIELD_TWIN_TEXT, // their titles, names and so on, where those differ
  FIELD_COUNT,
} Field;

typedef enum {
  TYPE_ARTICLE,
  TYPE_INPROCEEDINGS,
  TYPE_PROCEEDINGS,
  TYPE_BOOK,
  TYPE_INCOLLECTION,
  TYPE_PHDTHESIS,
  TYPE_MASTERSTHESIS,
  TYPE_REFERENCE,
  TYPE_INFORMAL,
  TYPE_DATA,
  TYPE_WITHDRAWN,
  TYPE_OTHER,
  TYPE_REPORT,
  TYPE_COUNT,
} RecordType;

// Of two descriptions of one publication, the one with more authority wins.
typedef enum {
  AUTHORITY_NONE,
  AUTHORITY_DBLP_COPY, // has a dblp key, in another vocabulary
  AUTHORITY_DBLP,
} Authority;

// What a source may state of a person besides the name and the identifier.
typedef enum {
  DETAIL_GIVEN,
  DETAIL_FAMILY,
  DETAIL_SUFFIX,
  DETAIL_ORGANIZATION, // The name is that of an organization. Its value is the name.
  DETAIL_ORCID,        // "0000-0002-1825-0097"
  DETAIL_COUNT,
} Detail;

enum { MAX_CITATIONS = 1000000000 };
enum { MAX_PEOPLE = 20000, MAX_RECORD_BYTES = 4 << 20 };

extern const char *const field_names[FIELD_COUNT];
// Those that a volume's records have in common, and that are stored once for it.
extern const Field volume_fields[7];
extern const char *const detail_names[DETAIL_COUNT];
extern const char *const type_names[TYPE_COUNT];
// As dblp.org calls the types, such as "Journal Articles".
extern const char *const dblp_type_names[TYPE_COUNT];

typedef struct {
  Text name, id; // Either may be empty.
  Text details;  // packed; see person_detail
} Person;

// Each detail is this byte, which UTF-8 lacks, its tag and its value.
#define DETAIL_MARK '\xFF'

// Empty if the source does not state it.
Text person_detail(const Person *person, Detail detail);
// Details must be added in the order of their enum. An empty value is left out.
void person_add_detail(Person *person, Detail detail, Text value, Arena *arena);

// Its texts are valid UTF-8, and borrowed or in its own arena.
typedef struct {
  Text fields[FIELD_COUNT];
  VECTOR(Person) people; // the authors, then the editors
  size_t author_count;
  unsigned year; // 0 if unknown
  RecordType type;
  Authority authority;
  // A profile describes a person, not a publication. Its title is the usual name, its people are
  // that name and then the others, each with the person's identifier, and its URL is the home page.
  bool is_profile;
  Arena arena;
} Record;

void record_clear(Record *record);
void record_free(Record *record);

// All of them, one a line.
static inline Text record_dois(const Record *record) {
  return record->fields[record->fields[FIELD_DOIS].size ? FIELD_DOIS : FIELD_DOI];
}
// How many of the first people a reference names: the authors, or the editors if there are none.
static inline size_t record_credited_count(const Record *record) {
  return record->author_count ? record->author_count : record->people.count;
}
// Empty if unknown.
static inline Text record_year_text(const Record *record, Digits *digits) {
  return record->year ? text_of_number(record->year, digits) : NO_TEXT;
}
// NO_ID if unknown.
uint32_t record_citations(const Record *record);
// From 1 to 12, or 0.
unsigned record_month(const Record *record);

// A flat form for scratch files and digests. It leaves out empty fields, so a new field changes no
// digest. An unpacked record borrows from `packed`.
void record_pack(const Record *record, Buffer *out);
void record_unpack(Record *record, Text packed);
// A hash of the key above a hash of the content. It finds changes and breaks ties in ranking.
uint64_t record_digest(const Record *record, Text packed);

enum { DIGEST_CONTENT_BITS = 44 };

// The part of a digest that a key with this hash gives.
static inline uint64_t digest_of_key(uint64_t key_hash) {
  return key_hash << DIGEST_CONTENT_BITS;
}

static inline bool digests_may_share_key(uint64_t a, uint64_t b) {
  return a >> DIGEST_CONTENT_BITS == b >> DIGEST_CONTENT_BITS;
}
