// An item of CSL-JSON or of pubdex's own JSON as a record.
#pragma once

#include "indexer/base/error.h"
#include "indexer/format/record.h"

// Start with a zeroed one, and reuse it.
typedef struct {
  struct json_tokener *tokener;
  struct json_object *item; // The record borrows from it.
  Text type;                // as the item has it, such as "webpage"
  bool is_own;              // It is pubdex's own JSON, not CSL.
  size_t fault_at;          // after a failure: the offset in the item
} JsonReader;

// Clears and fills the record, which may lack a title. It is valid until the next call.
bool json_item_record(JsonReader *reader, Text item, Record *record, Error *error);
void json_reader_free(JsonReader *reader);
