// One thread's sink: it keeps the triples that the mapping uses, and writes them as blocks.
#pragma once

#include "indexer/read/rdf/census.h"
#include "indexer/read/rdf/facts.h"

// The caller frees the sink with collector_free.
TripleSink *collector_new(const Mapping *mapping, Facts *facts, unsigned worker);
void collector_free(TripleSink *sink);
// Triples come from this file now. They are counted in `census`, unless it is NULL.
void collector_begin(TripleSink *sink, uint32_t file, Census *census);
// Writes what was collected.
bool collector_flush(TripleSink *sink, Error *error);
