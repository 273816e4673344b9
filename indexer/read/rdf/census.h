// Counts the classes and properties of an input, to help whoever has to write a mapping for it.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/read/rdf/triple.h"

typedef struct {
  Catalog iris;
  Ids counts;
} IriCounts;

typedef struct {
  IriCounts classes, properties;
} Census;

void census_count(Census *census, Text predicate, Text object);
// Appends the commonest of each, a line each.
void census_describe(const Census *census, Buffer *out);
void census_free(Census *census);
