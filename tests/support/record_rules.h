// What must hold of every record that a reader makes.
#pragma once

#include "indexer/format/record.h"

// Its texts are UTF-8, only its lists have line breaks, and its year is in range.
bool record_is_well_formed(const Record *record);
