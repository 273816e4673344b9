// Parses a chunk of N-Triples or N-Quads.
#pragma once

#include "indexer/read/chunk.h"
#include "indexer/read/rdf/triple.h"

void lines_parse(Chunk *chunk, TripleSink *sink);
