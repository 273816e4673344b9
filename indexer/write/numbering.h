// Gives words, people and volumes their numbers in a draft.
#pragma once

#include "indexer/write/draft.h"

typedef struct {
  Draft *draft;
  Buffer row_words, word_payload, payload, id, key;
  Ids namesakes;
  uint32_t last_labels[COUNT(volume_fields)];
} Numbering;

uint32_t number_word(Numbering *numbering, Text form);
// Appends the start of a record's row: its people.
void number_people(Numbering *numbering, const Record *record, Buffer *row);
uint32_t number_volume(Numbering *numbering, const Record *record);
void numbering_free(Numbering *numbering);
