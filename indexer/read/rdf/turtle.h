// Parses a chunk of Turtle or TriG.
#pragma once

#include "indexer/base/error.h"
#include "indexer/read/rdf/stanzas.h"

// It passes over the stanzas that are skipped. `prefixes` is the caller's scratch space, which
// spares a copy for most chunks.
void turtle_parse(Chunk *chunk, const Outline *outline, Stanzas *stanzas, Prefixes *prefixes,
                  TripleSink *sink);
// Applies those of these directives that are valid. Fails if they pass a limit.
bool turtle_apply_directives(Prefixes *prefixes, const Texts *directives, Error *error);
