// Takes the records of a run from the reader's threads, and compares each with the old index.
#pragma once

#include "indexer/format/store.h"
#include "indexer/read/reader.h"
#include "indexer/write/pending.h"

#include <pthread.h>

typedef struct {
  uint64_t identity, digest;
  Place place;      // in the pending file, if it differs from the old record; the size in any case
  uint32_t old_doc; // or NO_ID
  uint8_t authority;
  bool suspect;
  bool differs;
  bool lacks_something; // that the old record has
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
  Pairs order; // pending_order -> arrival
  Catalog sources;
} Intake;

void intake_start(Intake *intake, const Index *old, const char *source, Pending *pending,
                  unsigned workers);
bool intake_take(void *intake, unsigned worker, Record *record, Origin origin, Error *error);
// Gathers what the workers still hold, and sorts `order`.
bool intake_finish(Intake *intake, Error *error);
void intake_free(Intake *intake);
