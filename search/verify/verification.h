// What is behind the handle of verify.h.
#pragma once

#include "search/verify/bibliography.h"
#include "search/verify/verdict.h"

enum { MAX_WORKERS = 8 };

struct Verification {
  Searcher *searcher;
  Bibliography bibliography;
  Verdict *verdicts; // one for each reference
  size_t counts[STATUS_COUNT];
  bool is_mended;
  Buffer mended;
  Arena arena, worker_arenas[MAX_WORKERS];
};
