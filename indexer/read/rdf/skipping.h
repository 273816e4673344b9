// Skips the stanzas that the old index knows. Their nodes are marked in the directory, which
// disputes a stanza if the rest of the run turns out to touch it.
#pragma once

#include "indexer/read/format.h"
#include "indexer/read/rdf/facts.h"
#include "indexer/read/rdf/stanzas.h"

// Delivers the docs of the known stanzas, and sets their `is_skipped`.
bool skip_known_stanzas(Reading *reading, Facts *facts, const Chunk *chunk, TripleSink *sink,
                        Stanzas *stanzas, Error *error);
