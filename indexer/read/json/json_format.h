// CSL-JSON, and pubdex's own JSON and JSONL, as an input format.
#pragma once

#include "indexer/read/format.h"

extern const Format json_format;
