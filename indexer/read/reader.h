// Files of any format -> records. This is all that the writer knows of reading.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/base/progress.h"
#include "indexer/read/recall.h"

// Where a record came from.
typedef struct {
  uint32_t argument;       // an index into ReadOptions.inputs
  uint64_t position;       // It grows with the record's place in that argument.
  Fingerprint fingerprint; // of its stanza, if nothing else made the record
  bool suspect;            // A skipped line may have been a part of the record.
} Origin;

typedef struct {
  const char *const *inputs; // the arguments: files, directories, or "-"
  size_t input_count;
  const Mapping *mapping;
  const char *scratch_directory;
  unsigned workers;
  bool strict;
  Progress *progress;
  // Called on any worker's thread. It may change the record, which is valid only during the call.
  bool (*take)(void *context, unsigned worker, Record *record, Origin origin, Error *error);
  // Likewise, for a record that the old index has as this doc.
  bool (*take_known)(void *context, unsigned worker, uint32_t doc, Text key, Origin origin,
                     Error *error);
  void *context;
  Recall *recall;
  bool profiles_suffice; // The inputs need hold no publication, since the index has some.
} ReadOptions;

// How far one argument can be trusted to show that a record is gone.
typedef struct {
  uint64_t skipped_lines;
  bool may_hide_records; // A skipped line may have held a record, and nothing tells which.
  bool end_is_unchecked; // It has a file that is not compressed and has no closing mark.
  bool looks_cut_off;    // Such a file ends within a record, or lacks nodes that it refers to.
} ArgumentOutcome;

typedef struct {
  uint64_t skipped_lines;
  Buffer notes;               // for the user, a line each
  ArgumentOutcome *arguments; // one for each of the inputs
  Pairs doubtful, drawn_on;   // private
} ReadResult;

// It is an error if the inputs hold no publication. The caller frees the result in any case.
bool read_records(const ReadOptions *options, ReadResult *result, Error *error);
void read_result_free(ReadResult *result);
// Whether a skipped line may be the reason why the record with this IRI or citation key is missing.
bool read_result_doubts(const ReadResult *result, Text name);
// Whether another record drew on the stanza with this fingerprint. Skipping it next time would only
// lead to a dispute.
bool read_result_drew_on(const ReadResult *result, Fingerprint fingerprint);
