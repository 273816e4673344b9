// Unpacks one file and cuts it into chunks. It is for one thread at a time, and its messages do
// not name the file.
#pragma once

#include "indexer/read/chunk.h"
#include "indexer/read/unpacker.h"

typedef struct {
  Unpacker *unpacker;
  size_t chunk_bytes;
  Buffer carry; // read, but not yet in a chunk; after opening, the head of the file
  bool started, ended;
} Chunker;

// See `cut` in format.h.
typedef bool CutFunction(void *state, Chunk *chunk, size_t *size, Error *error);

bool chunker_open(Chunker *chunker, const char *path, size_t chunk_bytes, Progress *progress,
                  Error *error);
void chunker_close(Chunker *chunker);
// Replaces the chunk's text with the next. Call it until `ended` is set.
bool chunker_next(Chunker *chunker, CutFunction *cut, void *state, Chunk *chunk, Error *error);
// Keeps the first `size` bytes of the chunk's text, and puts CHUNK_SLACK zeros after them.
void chunk_end_at(Chunk *chunk, size_t size);
