// The traits that a record has by itself.
#pragma once

#include "indexer/format/record.h"
#include "indexer/format/traits.h"

// All but the importance.
Traits record_traits(const Record *record);
