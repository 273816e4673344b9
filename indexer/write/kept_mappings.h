// The users' mappings that an index remembers, so that a later run need not name them again.
#pragma once

#include "indexer/read/rdf/mapping.h"
#include "indexer/write/build.h"
#include "indexer/write/origins.h"

// Loads the mappings that the run names; else those last used for its --source or, without one, for
// its inputs. `old` is the index's SECTION_MAPPINGS, and `section` gets the new one.
Mapping *kept_mappings_load(const BuildOptions *options, const Origins *origins, Text old,
                            Buffer *section, Buffer *notes, Error *error);
