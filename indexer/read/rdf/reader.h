// RDF inputs -> records, in two parallel phases: parse chunks into facts, then join the facts.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/base/progress.h"
#include "indexer/read/ledger.h"
#include "indexer/read/rdf/mapping.h"

typedef struct {
  const char *const *inputs;
  size_t input_count;
  const Mapping *mapping;
  const char *scratch_directory;
  unsigned workers;
  bool strict;
  Progress *progress;
  // Called on any worker's thread. A suspect record may have lost a statement.
  bool (*take)(void *context, unsigned worker, Record *record, bool suspect, Error *error);
  void *context;
} ReadOptions;

typedef struct {
  Review review;
  Pairs doubtful; // sorted keys: the nodes that bad lines may have kept from being records
} ReadResult;

// It is an error if the inputs hold no publication. The caller frees the result in any case.
bool read_records(const ReadOptions *options, ReadResult *result, Error *error);
void read_result_free(ReadResult *result);
bool read_result_doubts(const ReadResult *result, Text iri);
