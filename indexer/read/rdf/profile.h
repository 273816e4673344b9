// A node that describes a person -> a profile.
#pragma once

#include "indexer/read/rdf/choice.h"

// Fills the assembly's record. False if the mapping finds no profile there.
bool assemble_profile(Assembly *assembly, Value root);
