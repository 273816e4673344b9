// What cutting a chunk of Turtle or TriG finds out, for the worker that parses it.
#pragma once

#include "indexer/read/rdf/prefixes.h"

// The end of a statement or a directive, or the brace that starts or ends a graph.
typedef struct {
  uint32_t end;
  bool in_graph; // after it
} Boundary;

// What a predicate follows: a subject, a [ or a semicolon.
typedef struct {
  uint32_t end, statement; // positions: after it, and of its statement
  bool is_nested;
} Opening;

typedef struct {
  // Optional. Whether an earlier dump had this text as one statement without labels.
  bool (*is_known)(void *context, Text statement, const Prefixes *prefixes);
  void *context;
  Prefixes prefixes; // at the chunk's start
  bool starts_in_graph, has_directives;
  VECTOR(Boundary) boundaries;
  VECTOR(Opening) openings; // none if the chunk has a directive
  Ids labels;               // where each blank node label starts
} Outline;
