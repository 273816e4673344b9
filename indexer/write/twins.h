// Each source keeps its own record of a work, so that pruning one leaves the other's. Searches see
// one record that is merged from these twins.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/format/index.h"

// Appends pairs of a work's best stored doc and another of its docs, sorted by the first and then
// from better to worse. The index needs only its stored sections, digests and id tables.
bool twins_find(const Index *index, Pairs *twins, Error *error);
