// Finds the terms of a statement in N-Triples or N-Quads, and leaves their insides to serd.
#pragma once

#include "indexer/base/text.h"

typedef struct {
  Text terms[4]; // subject, predicate, object and graph, as written
  size_t count;
} LineShape;

// Takes white space, comments and byte order marks off a line.
void line_skip_gap(Text *line);
// Takes a statement with its dot off a line, whose IRIs it may mend. Returns what is wrong, or
// NULL.
const char *line_take_statement(Text *line, LineShape *shape);
