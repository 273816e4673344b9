// BibTeX's lists of names: "Ludwig van Beethoven and King, Jr., Martin Luther and {ACM} and
// others".
#pragma once

#include "indexer/format/record.h"

// Adds the people to the record. True if the list ends in "others".
bool bib_add_names(Record *record, Text list);
