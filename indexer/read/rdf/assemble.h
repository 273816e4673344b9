// A candidate node -> a record, by the mapping's rules.
#pragma once

#include "indexer/read/rdf/choice.h"

// Fills the assembly's record, except for its source. False if the node is no publication.
bool assemble_record(Assembly *assembly, Value root);
