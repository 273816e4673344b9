// Each source keeps its own record of a work, so that pruning one leaves the other's. Of those with
// one key or one DOI, only the best is visible.
#pragma once

#include "indexer/format/index.h"

// Takes the hidden docs out of `visible`, which starts as the stored ones.
bool visibility_hide_twins(const Index *index, uint64_t *visible, Error *error);
