// Gives words, people and volumes their numbers in a draft.
#pragma once

#include "indexer/write/draft.h"

// The keys that are to be numbered, in that order. Knowing them ahead hides cache misses.
typedef struct {
  Ids hashes;
  size_t next;
} Expected;

static inline void expect_key(Expected *expected, Text key) {
  PUSH(expected->hashes, catalog_hash(key));
}

typedef struct {
  Draft *draft;
  Expected words, names;
  Buffer row_words, word_payload, payload, id, key;
  Ids namesakes;
  uint32_t last_labels[COUNT(volume_fields)];
} Numbering;

uint32_t number_word(Numbering *numbering, Text form);
uint32_t number_expected_word(Numbering *numbering, Text form);
// Appends the start of a record's row: its people, whose names must be the next expected.
void number_people(Numbering *numbering, const Record *record, Buffer *row);
uint32_t number_volume(Numbering *numbering, const Record *record);
void numbering_free(Numbering *numbering);
