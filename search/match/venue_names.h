// The venues that a value of venue: names.
#pragma once

#include "search/match/plan.h"

// For each of the index's venues 0, VOLUME_MATCHES or VOLUME_IS_WHOLE_VENUE. The atom has the
// matchers of the value's words. The caller frees the result.
uint8_t *venues_named(Plan *plan, Text value, const Atom *atom);
