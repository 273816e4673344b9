// The parts of people's names. Results are parts of the argument or lie in `arena`.
#pragma once

#include "indexer/base/memory.h"

typedef struct {
  Text given;
  Text family; // with its particles: "auf der Heide"
  Text suffix; // "Jr."
} NameParts;

// Guesses the parts of a name in reading order. A single word is a family name.
NameParts name_split(Text name);
// Takes the lower-case particles off a family name: "van der" off "van der Berg".
Text name_take_particles(Text *family);
// The parts of "Lovelace, Ada", "King, Jr., Martin" or "Lovelace, Ada, 1815-1852". False for a name
// in reading order, a list of names, or an organization.
bool name_parse_inverted(Text name, NameParts *parts);
// Moves a suffix that was typed into another part, as in "Dunmore, S.J.", to its own.
NameParts name_find_suffix(NameParts parts);
// "Martin King Jr."
Text name_join(NameParts parts, Arena *arena);
bool is_name_suffix(Text word);
