// The records that a key, a DOI or a URL names.
#pragma once

#include "search/match/resources.h"

// Replaces `docs` with the visible ones.
void lookup_identifier(Resources *resources, Text identifier, Ids *docs);
