// What dblp adds to names, titles and venues.
#pragma once

#include "indexer/base/memory.h"

// dblp's homonym number, "0002" of "Sen Liu 0002", or nothing.
Text name_number(Text name);
Text name_without_number(Text name);
// "Régis Sabbadin" from "s/Sabbadin:R=eacute=gis", which ends the IRI of a person in older dumps.
// Nothing for any other path.
Text name_in_dblp_path(Text path, Arena *arena);
// dblp ends titles with a full stop, which citation styles add themselves.
Text title_without_stop(Text title);
// "CAV" for "CAV (1)".
Text venue_without_part(Text venue);
