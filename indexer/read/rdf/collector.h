// One thread's sink: it keeps the triples that the mapping uses in a Collection.
#pragma once

#include "indexer/read/rdf/census.h"
#include "indexer/read/rdf/facts.h"
#include "indexer/read/rdf/stanzas.h"

// The caller frees the sink with collector_free.
TripleSink *collector_new(const Mapping *mapping, Facts *facts);
void collector_free(TripleSink *sink);
// Triples come from this chunk now, and are counted in `census` unless that is NULL. Anonymous
// nodes may go on from earlier chunks, back to the one numbered `first_chunk`.
void collector_begin(TripleSink *sink, ChunkId chunk, uint32_t first_chunk, Census *census);
// Writes what was collected from these stanzas. RDF/XML has none.
bool collector_flush(TripleSink *sink, const Chunk *chunk, Stanzas *stanzas, Error *error);
