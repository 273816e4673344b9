// A run of whole statements that can be parsed apart from the rest of its input.
#pragma once

#include "indexer/base/buffer.h"

#include <serd/serd.h>

enum { MAX_STATEMENT_BYTES = 16 << 20, MAX_NESTING = 64, CHUNK_SLACK = 32 };

typedef enum {
  SYNTAX_LINES,  // N-Triples and N-Quads
  SYNTAX_TURTLE, // and TriG
  SYNTAX_XML,
} Syntax;

// A Turtle statement or directive, or the start of a TriG graph.
typedef struct {
  uint32_t end;
  bool ends_in_graph;
} Piece;

// What a predicate follows: a subject, a [ or a semicolon.
typedef struct {
  uint32_t end, statement; // positions: after it, and of its statement
  bool is_nested;
} Opening;

typedef struct {
  Syntax syntax;
  Buffer text; // CHUNK_SLACK zeros follow it
  bool last;
  // For Turtle:
  SerdEnv *env; // the base and prefixes at the start
  bool starts_in_graph;
  VECTOR(Piece) pieces;
  VECTOR(Opening) openings; // none if a directive is among the pieces
  Ids labels;               // where each blank node label starts
} Chunk;

// A statement that was skipped.
typedef struct {
  uint64_t line;     // counted from 0 in its chunk
  bool cut_off;      // The input ends within it.
  bool hides_record; // A whole record of unknown identity may have been in it.
  char reason[104];
} Problem;

typedef struct {
  uint64_t lines, statements;
  VECTOR(Problem) problems;
} Outcome;

// An input with more skipped statements than this is refused, whatever its size.
enum { MAX_PROBLEMS = 1000 };
