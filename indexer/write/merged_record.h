// The one record that searches see of a work's twins: the best, with what it lacks from the others.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/format/record.h"

typedef struct {
  Record record;
  Buffer packed;              // the best twin, from which `record` borrows
  Catalog lines[FIELD_COUNT]; // of the fields that are lists
} MergedRecord;

// Starts anew, with the best twin.
void merged_record_start(MergedRecord *merged, const Record *best);
void merged_record_add(MergedRecord *merged, const Record *twin);
// The result is valid until the next start.
const Record *merged_record_finish(MergedRecord *merged);
void merged_record_free(MergedRecord *merged);
