// What a record can be looked up by. The same list fills the index's tables and checks their hits.
#pragma once

#include "indexer/format/record.h"
#include "indexer/format/sections.h"

typedef struct {
  Field kind; // FIELD_KEY, FIELD_DOI, FIELD_ARXIV or FIELD_URL
  Text value;
} Identifier;

typedef VECTOR(Identifier) Identifiers;

// The keys that a record would get if it stated none, best first; see docs/output.md. Those that do
// not apply are empty. The last two are hashes of its content: of what a reference would say, and
// of all that tells two publications apart.
typedef enum {
  MADE_KEY_CITATION,
  MADE_KEY_DOI,
  MADE_KEY_IRI,
  MADE_KEY_HASH,
  MADE_KEY_FULL_HASH,
  MADE_KEY_COUNT
} MadeKey;

Text record_made_key(const Record *record, MadeKey kind, Arena *arena);

// Replaces `out` with its key and the others that it could have had, its DOIs, its arXiv id, and
// its web addresses other than the DOI resolver's.
void record_identifiers(const Record *record, Arena *arena, Identifiers *out);
// These two ignore the case of a DOI or a URL, and a URL's scheme, "www." and final slash.
uint64_t identifier_hash(Identifier identifier);
bool identifier_equal(Identifier a, Identifier b);

// The table that has identifiers of this kind.
static inline Section identifier_section(Field kind) {
  return kind == FIELD_KEY ? SECTION_BY_KEY : kind == FIELD_DOI ? SECTION_BY_DOI : SECTION_BY_URL;
}
