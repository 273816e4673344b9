// Reads the stored records of an index of format version 1, so that it can be brought forward.
#pragma once

#include "indexer/write/pending.h"

// Verifies them and adds them all, the hidden ones too.
bool format1_add_records(const Index *file, Pending *pending, unsigned workers, Error *error);
