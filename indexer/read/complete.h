// What follows from a record's own fields, whatever format it was read from.
#pragma once

#include "indexer/format/record.h"

// Finds DOIs and the arXiv id in the record's addresses, and the stream in its dblp key. A reader
// may put every DOI, stream and address that it has into FIELD_DOIS, FIELD_STREAMS and FIELD_URLS,
// one a line, in any order and with repeats; they end up as record.h describes them. So
// do the keywords, which are sorted.
void record_complete(Record *record);
// Sorts the names and affiliations after the first, and drops repeats. False if the profile says no
// more than a name and an identifier, and so is not worth keeping.
bool profile_complete(Record *profile);
