// Parses a chunk of Turtle or TriG.
#pragma once

#include "indexer/read/rdf/chunk.h"
#include "indexer/read/rdf/triple.h"

void turtle_parse(const Chunk *chunk, TripleSink *sink, Outcome *outcome);
// Applies those of these directives that are valid.
void turtle_apply_directives(SerdEnv *env, const Texts *directives);
// The caller frees the copy.
SerdEnv *turtle_copy_env(const SerdEnv *env);
