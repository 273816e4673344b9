// What entries borrow from elsewhere in a set of BibTeX files: the macros that @string defines, and
// the entries that crossref and xdata name. Start with a zeroed one. Give it all of the source with
// bib_library_learn, then all of it again with bib_library_gather, then call bib_library_finish.
// After that any number of threads may read it.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/read/bibtex/parser.h"

// What macros and crossrefs may add to an entry.
enum { MAX_BORROWED_BYTES = 256 << 10 };

// A place in a set of files.
typedef struct {
  uint32_t file;
  uint64_t offset;
} BibPlace;

// The place of an entry of a source that starts at `start`.
static inline BibPlace bib_place(BibPlace start, Text source, const BibEntry *entry) {
  return (BibPlace){start.file, start.offset + (uint64_t)(entry->span.data - source.data)};
}

typedef struct {
  uint32_t name; // its number in the catalog
  BibPlace place;
  Text source;           // a macro's value as written, or a whole entry
  Text value, undefined; // of a macro, as in BibValue
  enum { MACRO_WAITING, MACRO_EXPANDING, MACRO_EXPANDED, MACRO_TOO_LONG } state;
  BibEntry entry; // of a parent
} BibDefinition;

typedef struct {
  Catalog names; // in lower case
  VECTOR(BibDefinition) definitions;
} BibScope;

typedef struct {
  BibScope macros, parents;
  size_t macro_bytes;
  Arena arena;
} BibLibrary;

// `source` is a file, or a piece of one that bib_whole_size has cut. It is not kept.
void bib_library_learn(BibLibrary *library, Text source, BibPlace start);
void bib_library_gather(BibLibrary *library, Text source, BibPlace start);
void bib_library_finish(BibLibrary *library);
void bib_library_free(BibLibrary *library);

// The entry with this key that an entry at `place` means, or NULL.
const BibDefinition *bib_library_parent(const BibLibrary *library, Text key, BibPlace place);

typedef struct {
  Text tex;       // with the macros expanded and the parts joined
  Text undefined; // the first macro that nothing defines, whose name stands for its value
  bool too_long;  // It passes a limit, and `tex` is empty.
} BibValue;

// The value of a field's source, in an entry at `place`.
BibValue bib_library_expand(const BibLibrary *library, Text source, BibPlace place, Arena *arena);
