// Parses a chunk of N-Triples or N-Quads.
#pragma once

#include "indexer/read/rdf/chunk.h"
#include "indexer/read/rdf/triple.h"

void lines_parse(const Chunk *chunk, TripleSink *sink, Outcome *outcome);
