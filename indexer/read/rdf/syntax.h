// Cuts and parses the four syntaxes that serd reads.
#pragma once

#include "indexer/base/error.h"
#include "indexer/read/rdf/stanzas.h"

typedef enum {
  SYNTAX_LINES,  // N-Triples and N-Quads
  SYNTAX_TURTLE, // and TriG
} Syntax;

// How far a file has been cut.
typedef struct {
  Syntax syntax;
  Prefixes prefixes;
  bool in_graph;
} Cursor;

// What one worker keeps between cutting a chunk and parsing it.
typedef struct {
  Syntax syntax;
  Outline outline;
  Prefixes prefixes; // They change with the chunk's directives.
  Stanzas stanzas;
} CutChunk;

// Starts a file, and finds its syntax from its head. Relative IRIs resolve against `base`.
void syntax_open(Cursor *cursor, Text head, bool is_whole, const char *base);
// See `cut` in format.h.
bool syntax_cut(Cursor *cursor, Chunk *chunk, CutChunk *cut, size_t *size, Error *error);
void syntax_find_stanzas(const Chunk *chunk, CutChunk *cut);
// Parses those of them that are not skipped.
void syntax_parse(Chunk *chunk, CutChunk *cut, TripleSink *sink);
void cut_chunk_free(CutChunk *cut);
