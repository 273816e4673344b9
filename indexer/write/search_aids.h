// The sections by which a query's words reach further: stems, acronyms and people's other names.
#pragma once

#include "indexer/write/draft.h"

// `hidden` and `shown` are the docs that ceased or began to be visible. Words must be counted.
bool search_aids_write(Draft *draft, const uint64_t *hidden, const uint64_t *shown, Error *error);
