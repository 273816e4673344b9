// Differences for which the record is to blame: its own misprints, and people's other names.
#pragma once

#include "search/verify/shortlist.h"

// Takes such differences out of the candidate's comparison. False if the index is damaged.
bool allow_for_record(Shortlist *shortlist, Candidate *candidate);
