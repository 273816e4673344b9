// The searcher's query -> its plan.
#pragma once

#include "search/rank/searcher.h"

bool compile(Searcher *searcher, Spelling spelling);
