// Some of many docs, for counting words in.
#pragma once

#include "indexer/format/index.h"
#include "search/match/doc_set.h"

// About one in `stride`, and the same records in every index that has them. The caller frees them.
Ids sample_docs(const Index *index, const DocSet *docs, size_t stride);
