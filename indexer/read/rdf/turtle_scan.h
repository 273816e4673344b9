// Finds where the statements of Turtle and TriG end, without parsing them.
#pragma once

#include "indexer/base/error.h"
#include "indexer/read/rdf/chunk.h"

// Lists the whole pieces and their labels at the start of the chunk's text; in the last chunk, the
// rest is a piece too. Appends the directives among them to `directives`. Blanks out byte order
// marks between statements.
bool turtle_scan(Chunk *chunk, Texts *directives, Error *error);
