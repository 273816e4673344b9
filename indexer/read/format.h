// What an input format provides, and what it may call. reader.c lists and unpacks the files,
// lets the workers take turns to cut a chunk, and has them parse their chunks in parallel.
#pragma once

#include "indexer/read/chunk.h"
#include "indexer/read/reader.h"

// One run over all inputs.
typedef struct Reading Reading;

// An error's message does not name the file, except in `finish`. To name a line, add a Problem to
// the chunk's outcome instead, and return true.
typedef struct {
  const char *name; // for messages
  // A whole file ends with a mark, such as </dblp>, so a cut cannot go unnoticed.
  bool has_closing_mark;
  // People write it by hand, so any share of its entries may be broken, up to MAX_PROBLEMS.
  bool tolerates_problems;
  // Its records are pubdex's own, and are not cleaned or completed again.
  bool is_verbatim;

  // Makes the state of a run, before the first file of this format. NULL on an error.
  void *(*start)(Reading *reading, Error *error);
  // Optional. Begins a file, whose first 256 KiB are `head`. Chunks of earlier files may still be
  // being parsed.
  bool (*open)(void *state, uint32_t file, Text head, bool is_whole, Error *error);
  // Sets *size to how much of the chunk's text is whole entries; the rest starts the next chunk.
  // After 0 it is called again with more text, up to MAX_STATEMENT_BYTES. It sees the last chunk
  // too, which keeps all of its text. One thread at a time calls `open` and `cut`, in the order of
  // the input.
  bool (*cut)(void *state, Chunk *chunk, size_t *size, Error *error);
  // Called in parallel. It fills the chunk's outcome, and delivers the records that are complete.
  bool (*parse)(void *state, Chunk *chunk, Error *error);
  // Optional. Called after all files, to deliver the records that depend on other chunks.
  bool (*finish)(void *state, Error *error);
  // Optional. Appends advice, after the inputs turned out to hold no publication.
  void (*advise)(void *state, Buffer *out);
  void (*free)(void *state);
} Format;

const ReadOptions *reading_options(const Reading *reading);
uint32_t reading_file_count(const Reading *reading);
// For messages.
const char *reading_file_name(const Reading *reading, uint32_t file);

// Where in the inputs a record stands.
typedef struct {
  ChunkId chunk;
  uint32_t stanza;         // from 1 in the chunk; 0 if records are delivered in their order anyway
  Fingerprint fingerprint; // See Origin for these two.
  bool suspect;
} Provenance;

// Any thread may call these, from `cut`, `parse` or `finish`.

// Completes a record (see complete.h), checks its limits, and passes it on. It drops a profile that
// is not worth keeping.
bool reading_deliver(Reading *reading, unsigned worker, Record *record, Provenance provenance,
                     Error *error);
// Only passes it on.
bool reading_deliver_completed(Reading *reading, unsigned worker, Record *record,
                               Provenance provenance, Error *error);
// The doc of the old index that a stanza stands for, or NO_ID. See recall.h.
uint32_t reading_recall(Reading *reading, unsigned worker, Text key, Fingerprint fingerprint);
bool reading_deliver_known(Reading *reading, unsigned worker, uint32_t doc, Text key,
                           Provenance provenance, Error *error);
// A record drew on another's stanza, which has this fingerprint.
void reading_draw_on(Reading *reading, Fingerprint fingerprint);
// Adds a problem to a chunk that has been parsed already.
void reading_add_problem(Reading *reading, ChunkId chunk, Problem problem);
// The record with this IRI or citation key may be missing because of a problem.
void reading_doubt(Reading *reading, Text name);
// This file has a closing mark, though others of its format have none. Only `open` may say so.
void reading_trust_end(Reading *reading, uint32_t file);
// The file is well-formed, but seems to have lost its end.
void reading_suspect_cut(Reading *reading, uint32_t file);
// Tells the user of something that is no bad line. Only the first few notes are shown.
void reading_note(Reading *reading, uint32_t file, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
