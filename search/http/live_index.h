// The index that a server answers from. It follows the file when that is replaced, and lends
// searchers to requests; an old index is closed when its last one comes back. While the file is
// being written over in place, there is no index to answer from.
#pragma once

#include "search/pubdex.h"

typedef struct LiveIndex LiveIndex;
typedef struct Generation Generation;

typedef struct {
  Searcher *searcher;
  Generation *generation;
} Loan;

typedef struct {
  bool is_serving;
  uint64_t records, bytes, updated; // 0 unless it is serving
  uint64_t reloads, failed_reloads;
} IndexStatus;

// Each index that it takes up is restricted to the filters, which it borrows.
LiveIndex *live_index_open(const char *path, const Texts *filters, Error *error);
void live_index_close(LiveIndex *live);

typedef enum { REFRESH_NOTHING, REFRESH_RELOADED, REFRESH_FAILED } Refresh;
// Takes up the file if it has changed and is whole. After a failure it tries again now and then,
// but reports only new reasons. For one thread only, a few times a second.
Refresh live_index_refresh(LiveIndex *live, Error *error);

// Waits while all searchers are out. The searcher is NULL if there is no index to answer from.
Loan live_index_borrow(LiveIndex *live);
// Whether some request is waiting so.
bool live_index_has_queue(const LiveIndex *live);
// False if there was no searcher, or its file was written over meanwhile. What it gave is then
// void.
bool live_index_return(LiveIndex *live, Loan loan);
IndexStatus live_index_status(LiveIndex *live);
