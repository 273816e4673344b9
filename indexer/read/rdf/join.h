// The second phase of reading RDF: workers make a record of each candidate node.
#pragma once

#include "indexer/read/format.h"
#include "indexer/read/rdf/facts.h"

// After skipped lines, every node is doubted.
bool join_facts(Reading *reading, Facts *facts, bool lines_were_skipped, Error *error);
