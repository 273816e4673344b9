// Gives a draft's records the counts of a file of citations, in place of an earlier file's.
#pragma once

#include "indexer/write/build.h"
#include "indexer/write/draft.h"

// The draft must have its id tables and its visible docs.
bool citations_replace(Draft *draft, const BuildOptions *options, Buffer *notes, Error *error);
