// Cuts one input into chunks. It is for one thread at a time, and its messages do not name the
// file.
#pragma once

#include "indexer/read/rdf/chunk.h"
#include "indexer/read/rdf/triple.h"
#include "indexer/read/unpacker.h"

typedef struct {
  Unpacker *unpacker;
  Syntax syntax;
  size_t chunk_bytes;
  Buffer carry; // read, but not yet in a chunk
  SerdEnv *env;
  bool in_graph, ended;
  bool foreign; // It failed to open because it is some other format.
} Chunker;

// Opens an input and finds its syntax. Relative IRIs resolve against `base`.
bool chunker_open(Chunker *chunker, const char *path, const char *base, size_t chunk_bytes,
                  Progress *progress, Error *error);
void chunker_close(Chunker *chunker);
// Replaces `chunk` with the next, unless the syntax is XML. Call it until `ended` is set.
bool chunker_next(Chunker *chunker, Chunk *chunk, Error *error);

void chunk_parse(const Chunk *chunk, TripleSink *sink, Outcome *outcome);
void chunk_free(Chunk *chunk);
