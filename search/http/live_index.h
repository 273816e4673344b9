// The index that a server answers from. It follows the file when that is replaced, and lends
// searchers to requests; an old index is closed when its last one comes back.
#pragma once

#include "search/pubdex.h"

typedef struct LiveIndex LiveIndex;
typedef struct Generation Generation;

typedef struct {
  Searcher *searcher;
  Generation *generation;
} Loan;

typedef struct {
  uint64_t records, bytes, reloads, failed_reloads;
} IndexStatus;

// Each index that it takes up is restricted to the filters, which it borrows.
LiveIndex *live_index_open(const char *path, const Texts *filters, Error *error);
void live_index_close(LiveIndex *live);

typedef enum { REFRESH_NOTHING, REFRESH_RELOADED, REFRESH_FAILED } Refresh;
// Takes up the file if it has changed since the last call and is whole. For one thread only.
Refresh live_index_refresh(LiveIndex *live, Error *error);

// Waits while all searchers are out.
Loan live_index_borrow(LiveIndex *live);
void live_index_return(LiveIndex *live, Loan loan);
IndexStatus live_index_status(LiveIndex *live);
