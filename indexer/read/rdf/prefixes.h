// The base and the prefixes that hold at one point of a Turtle file. serd's own table is a list,
// which makes many prefixes take quadratic time.
#pragma once

#include "indexer/base/catalog.h"

typedef struct {
  size_t start, size, room; // in `iris`
} PrefixIri;

// A name of up to eight bytes, as a number. Most are found so, without the catalog.
typedef struct {
  uint64_t name;
  uint32_t id; // + 1
} ShortName;

typedef struct {
  Buffer base; // NUL-terminated
  Catalog names;
  VECTOR(PrefixIri) places; // by name
  Buffer iris;
  ShortName short_names[256];
  uint64_t digest; // of the directives that made it
} Prefixes;

// A directive that would pass one of these is not applied.
enum { MAX_BASE_BYTES = 1 << 16, MAX_PREFIX_BYTES = 16 << 20 };

// An IRI of these functions is NUL-terminated, and may be relative.
void prefixes_start(Prefixes *prefixes, const char *base);
bool prefixes_set_base(Prefixes *prefixes, const char *iri);
bool prefixes_define(Prefixes *prefixes, Text name, const char *iri);
// These append the absolute IRI. Expanding "dc:title" fails if the prefix is not defined;
// `out` may be NULL to learn only that.
void prefixes_resolve(const Prefixes *prefixes, const char *iri, Buffer *out);
bool prefixes_expand(const Prefixes *prefixes, Text prefixed_name, Buffer *out);
// It costs nothing if the two are equal already.
void prefixes_copy(Prefixes *to, const Prefixes *from);
void prefixes_free(Prefixes *prefixes);
