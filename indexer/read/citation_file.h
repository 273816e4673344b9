// A table of citation counts: CSV or TSV, packed or not, with or without a header. Each row has a
// DOI or a key, then a count.
#pragma once

#include "indexer/base/error.h"
#include "indexer/base/progress.h"

// Calls `take` for each row that has both. A row that cannot be read is an error.
bool citation_file_read(const char *path, Progress *progress,
                        void (*take)(void *context, Text identifier, uint32_t count), void *context,
                        Error *error);
