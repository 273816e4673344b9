// Finds the parts of a Turtle chunk that serd need not read: a predicate that the sink does not
// want, with plain objects, up to its semicolon.
#pragma once

#include "indexer/read/chunk.h"
#include "indexer/read/rdf/outline.h"
#include "indexer/read/rdf/triple.h"

// Appends them in order. The chunk's prefixes must hold throughout it.
void turtle_find_unwanted(const Chunk *chunk, const Outline *outline, Text passage,
                          TripleSink *sink, Texts *unwanted);
