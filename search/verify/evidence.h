// What a comparison amounts to: whether the record is the one that is meant, and which parts of the
// reference are wrong. Both `verify` and a search's `cited` rest on it.
#pragma once

#include "search/verify/comparison.h"

// Whether the reference evidently means this record, be its details right or wrong.
bool is_meant(const Comparison *comparison);
// Whether it can hardly mean another.
bool is_surely_meant(const Comparison *comparison);
// Whether most of the authors of each are those of the other.
bool shares_most_authors(const Comparison *comparison);

typedef enum { PART_TITLE, PART_AUTHOR, PART_YEAR, PART_VENUE, PART_DOI, PART_ARXIV, PARTS } Part;
// Whether the record contradicts this part. Identifiers take the index to judge; see
// identifier_check.h.
bool is_wrong(const Comparison *comparison, Part part);
// Of the records that a reference may mean, the one with the least distance is the best.
unsigned distance_of(const Comparison *comparison);
