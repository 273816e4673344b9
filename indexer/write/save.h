// Completes an index file: appends a draft's sections and the footer to its Xapian database.
#pragma once

#include "indexer/write/draft.h"

// `checksum` becomes the footer's.
bool save_sections(Draft *draft, const char *path, uint64_t *checksum, Error *error);
