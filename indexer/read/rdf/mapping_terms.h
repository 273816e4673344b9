// Reads the terms and paths in a mapping's lines. mapping.c reads the lines.
#pragma once

#include "indexer/read/rdf/mapping.h"

typedef struct {
  Text name, iris; // Several IRIs are spellings of one namespace.
} Prefix;

typedef struct {
  Mapping *mapping;
  VECTOR(Prefix) prefixes;
  bool in_dblp;
  int classes;
  Buffer spelling;
  Error *error;
} Loader;

static inline SymbolInfo *loader_info(Loader *loader, Symbol symbol) {
  return &loader->mapping->symbols.items[symbol];
}

// Gives the spelling that these two make to *symbol, or to a new symbol, unless it has one.
void loader_spell(Loader *loader, Text start, Text rest, Symbol *symbol);
// Takes what stands between two marks, such as "<>", off a text.
bool loader_take_enclosed(Loader *loader, Text *text, const char marks[2], Text *inside);
// Takes an IRI, a prefixed name or a quoted literal off a text.
bool loader_take_symbol(Loader *loader, Text *text, Symbol *symbol);
// Reads a path, and notes what its predicates are used for.
bool loader_read_path(Loader *loader, Text text, int role, Path *path);
