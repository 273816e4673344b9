// Where the references of a plain list start, as its labels or its layout show.
#pragma once

#include "indexer/base/memory.h"

enum { MAX_LABEL_BYTES = 40 };

typedef struct {
  Text text; // without its label and the spaces around it
  Text label;
  size_t number, indent;
  bool follows_blank, has_year, starts_reference;
} ListLine;

typedef VECTOR(ListLine) ListLines;

// Sets `starts_reference`, and takes the labels off.
void mark_references(ListLines *lines);
