// Records as CSV that is safe to open in a spreadsheet.
#pragma once

#include "indexer/format/record.h"

// Only an index that has counts of citations gets a column for them.
void csv_write_header(bool with_citations, Buffer *out);
void csv_write(const Record *record, bool with_citations, Buffer *out);
