// Parses a chunk of N-Triples or N-Quads.
#pragma once

#include "indexer/read/rdf/stanzas.h"

// It passes over the stanzas that are skipped.
void lines_parse(Chunk *chunk, Stanzas *stanzas, TripleSink *sink);
