// Finds where the statements of Turtle and TriG end, without parsing them.
#pragma once

#include "indexer/base/error.h"
#include "indexer/read/chunk.h"
#include "indexer/read/rdf/outline.h"

// Outlines the whole statements at the start of the chunk's text; in the last chunk, the rest
// counts as one too. Appends the directives among them to `directives`. Blanks out byte order marks
// between statements, and mends escapes in IRIs.
bool turtle_scan(Chunk *chunk, Outline *outline, Texts *directives, Error *error);
