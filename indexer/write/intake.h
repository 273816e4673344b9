// Takes the records of a run from the reader's threads, and compares each with the old index.
#pragma once

#include "indexer/read/reader.h"
#include "indexer/write/pending.h"
#include "indexer/write/predecessor.h"

#include <pthread.h>

// A record of this run.
typedef struct {
  uint64_t digest, position;
  Fingerprint fingerprint;
  Place place; // in the pending file, unless it is unchanged
  uint32_t argument;
  Predecessor predecessor;
  uint8_t authority;
  bool suspect, is_profile;
  bool is_left_out; // Another arrival describes the same publication.
} Arrival;

typedef struct IntakeWorker IntakeWorker;

typedef struct {
  const Index *old;   // or NULL
  const char *source; // or NULL, for the default ones
  Pending *pending;
  IntakeWorker *workers;
  unsigned worker_count;
  pthread_mutex_t lock;
  VECTOR(Arrival) arrivals;
  Pairs order;     // pending_order -> arrival, so those with one key are neighbours
  Catalog sources; // of the publications
  uint64_t known;  // the arrivals that were not parsed
} Intake;

void intake_start(Intake *intake, const Index *old, const char *source, Pending *pending,
                  unsigned workers);
bool intake_take(void *intake, unsigned worker, Record *record, Origin origin, Error *error);
bool intake_take_known(void *intake, unsigned worker, uint32_t doc, Text key, Origin origin,
                       Error *error);
// Gathers what the workers still hold, and sorts `order`.
bool intake_finish(Intake *intake, const ReadResult *read, Error *error);
void intake_free(Intake *intake);

// A record with the bytes that it borrows from.
typedef struct {
  Record record;
  Buffer packed;
} LoadedRecord;

// For one thread, once the intake is finished.
bool intake_load(Intake *intake, const Arrival *arrival, LoadedRecord *loaded, Error *error);
void loaded_record_free(LoadedRecord *loaded);
