// The first phase of reading. Workers take turns to cut a chunk, and parse their chunks in
// parallel.
#pragma once

#include "indexer/read/rdf/census.h"
#include "indexer/read/rdf/facts.h"
#include "indexer/read/rdf/reader.h"

// The census is of the first chunk.
bool parse_inputs(const ReadOptions *options, const Inputs *inputs, Facts *facts, Census *census,
                  Review *review, Error *error);
