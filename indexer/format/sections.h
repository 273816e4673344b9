// The sections of an index file; docs/format.md describes each. The file names them by their tags,
// so their order here is free, and a new one needs no new format version.
#pragma once

#include <stdbool.h>

// A list takes three sections, in this order; see indexer/base/list.h.
#define LIST_SECTIONS(SECTION, NAME, tag)                                                          \
  SECTION(NAME, tag) SECTION(NAME##_ENDS, tag ".ends") SECTION(NAME##_WRAPS, tag ".wraps")

// clang-format off
// What only the inputs could give again.
#define STORED_SECTIONS(SECTION)                                                                   \
  SECTION(COUNTS, "counts")                                                                        \
  SECTION(DICTIONARY, "dictionary")                                                                \
  LIST_SECTIONS(SECTION, FRAMES, "frames")                                                         \
  LIST_SECTIONS(SECTION, ROWS, "rows")                                                             \
  LIST_SECTIONS(SECTION, PEOPLE, "people")                                                         \
  LIST_SECTIONS(SECTION, LABELS, "labels")                                                         \
  SECTION(VOLUMES, "volumes")                                                                      \
  SECTION(VOLUME_FIELDS, "volume-fields")                                                          \
  SECTION(VOLUME_LABELS, "volume-labels")                                                          \
  SECTION(DOC_VOLUMES, "doc-volumes")                                                              \
  SECTION(STORED, "stored")                                                                        \
  SECTION(CITATIONS, "citations")                                                                  \
  SECTION(ORIGINS, "origins")                                                                      \
  SECTION(DOC_ORIGINS, "doc-origins")                                                              \
  SECTION(FINGERPRINTS, "fingerprints")                                                            \
  SECTION(MAPPINGS, "mappings")

// What `index --rebuild` makes from those.
#define DERIVED_SECTIONS(SECTION)                                                                  \
  SECTION(VISIBLE, "visible")                                                                      \
  SECTION(PROFILES, "profiles")                                                                    \
  SECTION(DIGESTS, "digests")                                                                      \
  SECTION(TRAITS, "traits")                                                                        \
  SECTION(TIERS, "tiers")                                                                          \
  SECTION(MONTHS, "months")                                                                        \
  LIST_SECTIONS(SECTION, VENUES, "venues")                                                         \
  LIST_SECTIONS(SECTION, WORDS, "words")                                                           \
  SECTION(WORD_COUNTS, "word-counts")                                                              \
  SECTION(VOLUME_COUNTS, "volume-counts")                                                          \
  SECTION(KEYS, "keys")                                                                            \
  SECTION(KEY_SLOTS, "key-table")                                                                  \
  SECTION(BY_KEY, "by-key")                                                                        \
  SECTION(BY_DOI, "by-doi")                                                                        \
  SECTION(BY_URL, "by-url")                                                                        \
  SECTION(BY_TITLE, "by-title")                                                                    \
  SECTION(BY_PERSON_ID, "by-person-id")                                                            \
  SECTION(DENSE_NAMES, "dense-names")                                                              \
  SECTION(DENSE_SETS, "dense-sets")                                                                \
  SECTION(GAP_LISTS, "gap-lists")                                                                  \
  LIST_SECTIONS(SECTION, GAPS, "gaps")                                                             \
  SECTION(WORD_PAIRS, "word-pairs")                                                                \
  SECTION(ODD_NAMES, "odd-names")                                                                  \
  SECTION(SUMMARIES, "summaries")                                                                  \
  SECTION(PROLIFIC, "prolific")                                                                    \
  SECTION(PROLIFIC_CHAINS, "prolific-chains")                                                      \
  SECTION(NAME_WORDS, "name-words")                                                                \
  SECTION(STEMS, "stems")                                                                          \
  SECTION(ACRONYMS, "acronyms")                                                                    \
  SECTION(ACRONYM_LINES, "acronym-lines")                                                          \
  SECTION(OTHER_NAMES, "other-names")                                                              \
  SECTION(SAME_PEOPLE, "same-people")

// Xapian's database is derived too. It comes first so that Xapian's own tools open the file.
#define ALL_SECTIONS(SECTION)                                                                      \
  SECTION(XAPIAN, "xapian") STORED_SECTIONS(SECTION) DERIVED_SECTIONS(SECTION)

#define SECTION_ENUMERATOR(NAME, tag) SECTION_##NAME,
typedef enum { ALL_SECTIONS(SECTION_ENUMERATOR) SECTION_COUNT } Section;
#undef SECTION_ENUMERATOR
// clang-format on

static inline bool section_is_stored(Section section) {
  return section > SECTION_XAPIAN && section < SECTION_VISIBLE;
}
