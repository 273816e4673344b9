// A run of whole statements or entries, which can be parsed apart from the rest of its file.
#pragma once

#include "indexer/base/buffer.h"

enum {
  MAX_STATEMENT_BYTES = 16 << 20,
  MAX_NESTING = 64,
  MAX_PROBLEMS = 1000, // A file with more is refused, whatever its size.
  CHUNK_SLACK = 80,
};

#define TOO_LONG "it has a line, statement or entry of more than 16 MiB, which is the limit"

// A statement or entry that could not be read.
typedef struct {
  uint64_t line;     // counted from 0 in its chunk
  bool is_fatal;     // It cannot be skipped, so the run fails with "FILE:LINE: reason".
  bool cut_off;      // The file ends within it.
  bool hides_record; // A whole record of unknown identity may have been in it.
  char reason[240];
} Problem;

typedef struct {
  uint64_t statements; // or entries, that were read
  uint64_t lines;      // A format that does not count them anyway may leave this 0.
  VECTOR(Problem) problems;
} Outcome;

typedef struct {
  uint32_t file, number; // Both count through the whole run.
} ChunkId;

typedef struct {
  Buffer text; // CHUNK_SLACK zeros follow it. Its format may change the bytes.
  ChunkId id;
  unsigned worker;  // who cuts it, and then parses it before cutting another
  bool first, last; // of its file
  Outcome outcome;
} Chunk;
