// The venues that a query of dblp's API means. Clients such as papis need exactly one for an
// acronym, or for a whole name with a final $.
#pragma once

#include "search/http/exchange.h"

// It follows the exchange's search for that query, and may replace it. The caller frees the venues.
bool dblp_find_venues(Exchange *exchange, Text query, size_t most, CountedValues *venues);
