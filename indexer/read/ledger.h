// What became of each file's chunks, and whether that is good enough.
#pragma once

#include "indexer/read/reading.h"

// Fails for a file that is cut off, is not what it seemed, or has too many bad lines.
bool ledger_check(Reading *reading, Error *error);
// Checks again, and puts the bad lines into the result.
bool ledger_report(Reading *reading, Error *error);
void ledger_free(Reading *reading);
