// The triples of a document as sorted lines, so that two ways of reading it can be compared.
// Anonymous nodes are numbered in order of appearance. Datatypes and graphs are left out.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/read/rdf/syntax.h"

#include <serd/serd.h>

#define TEST_BASE "http://example.org/base/file"

typedef struct {
  TripleSink sink;
  Texts lines;
  bool refused;    // as a whole
  size_t problems; // skipped statements
  // Private:
  size_t settled, restarts;
  Catalog predicates, anonymous;
  Buffer subject;
  Arena arena;
} Triples;

// Without a syntax, it is found from the head. The caller frees the triples.
Triples triples_through_chunks(Text document, const Syntax *syntax, size_t chunk_bytes);
Triples triples_through_serd(Text document, SerdSyntax syntax);
bool triples_equal(const Triples *a, const Triples *b);
void triples_free(Triples *triples);

static inline bool triples_are_whole(const Triples *triples) {
  return !triples->refused && !triples->problems;
}
