// The name of one author or editor, with the parts that the source states.
#pragma once

#include "indexer/read/rdf/choice.h"

// The name as it stands, without looking for parts.
Text whole_name(Assembly *assembly, Value person);
// It has no identifier yet. `name` is how the publication spells it, or empty.
Person person_at(Assembly *assembly, Value person, Text name);
