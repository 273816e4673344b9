// A query that is a record's whole title finds that record, whatever its signs would otherwise
// mean.
#pragma once

#include "search/rank/searcher.h"

// Lists such docs in searcher->whole_titles, and adds them to SET_MATCHES.
bool add_whole_titles(Searcher *searcher);
