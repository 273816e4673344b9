// What dblp adds to names, titles and venues.
#pragma once

#include "indexer/base/text.h"

// dblp's homonym number, "0002" of "Sen Liu 0002", or nothing.
Text name_number(Text name);
Text name_without_number(Text name);
// dblp ends titles with a full stop, which citation styles add themselves.
Text title_without_stop(Text title);
// "CAV" for "CAV (1)".
Text venue_without_part(Text venue);
