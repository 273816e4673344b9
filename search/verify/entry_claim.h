// What an entry with fields says, be it of BibTeX, CSL-JSON or biber.
#pragma once

#include "indexer/format/record.h"
#include "search/verify/reference.h"

// `type` is BibTeX's, or empty to go by the record's. The result lies in `arena`.
Claim entry_claim(const Record *record, Text type, Arena *arena);
