// SECTION_DOC_ORIGINS: each doc's set of inputs, as runs of docs that have the same.
#pragma once

#include "indexer/format/index.h"

// Fills the empty `origins` with a number for each doc.
void doc_origins_read(const Index *index, Ids *origins);
void doc_origins_write(const Ids *origins, Buffer *out);
