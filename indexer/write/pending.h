// The records that are to be written, packed in a scratch file.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/base/spill.h"
#include "indexer/format/fingerprint.h"
#include "indexer/format/index.h"

// What the index knows of a record besides its content.
typedef struct {
  uint32_t origins;        // a set of inputs; see origins.h
  CitationCount citations; // from a file of them
  Fingerprint fingerprint;
} Annotations;

typedef struct {
  Place place;
  Annotations annotations;
} PendingRecord;

typedef struct {
  Spill spill;
  VECTOR(PendingRecord) records;
  Pairs order; // pending_order -> record
} Pending;

// Sorting by this brings a venue's records together, so that each of Xapian's batches has fewer
// distinct terms, and makes the index the same in any order of statements.
uint64_t pending_order(Text key);
// Lists a record that is in the scratch file already.
void pending_list(Pending *pending, uint64_t order, PendingRecord record);
bool pending_add(Pending *pending, const Record *record, Annotations annotations, Error *error);

// Records that are numbered from 0, and that several threads may read at once.
typedef struct {
  uint32_t count;
  const uint64_t *wanted;
  void *(*open)(const void *context); // a reader for one thread
  const Record *(*read)(void *reader, uint32_t number, Annotations *annotations, Error *error);
  void (*close)(void *reader);
  const void *context;
} StoredRecords;

bool pending_add_stored(Pending *pending, const StoredRecords *stored, unsigned workers,
                        Error *error);

// Passes the records from `start` to `end` of the order, in the order that is quickest to read.
bool pending_visit(const Pending *pending, size_t start, size_t end,
                   void (*visit)(void *context, Text packed, Annotations annotations),
                   void *context, Error *error);
// Empties the list, so that more records can be added and appended.
void pending_clear(Pending *pending);
void pending_close(Pending *pending);
