// A record's authors or editors, in the source's order, or else by dblp's key and by name.
#pragma once

#include "indexer/read/rdf/choice.h"

// Appends them to the record's people.
void assemble_people(Assembly *assembly, Value root, Role role);
