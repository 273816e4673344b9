#include "search/http/live_index.h"

#include "indexer/base/parallel.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/stat.h>

// A searcher has arrays as large as the index's tables, so there are few: enough to keep the
// processors busy while some slow queries run.
enum { SPARE_SEARCHERS = 4 };

struct Generation {
  Pubdex *index;
  VECTOR(Searcher *) idle;
  size_t users; // loans, and one while it is the current one
};

struct LiveIndex {
  const char *path;
  const Texts *filters;
  struct stat seen;
  sem_t available;
  pthread_mutex_t lock;
  Generation *current;
  uint64_t reloads, failed_reloads;
};

static Generation *load(const char *path, const Texts *filters, Error *error) {
  Pubdex *index = pubdex_open(path, error);
  if (!index || !pubdex_verify(index, error) || !pubdex_restrict(index, filters, error)) {
    pubdex_close(index);
    return NULL;
  }
  Generation *generation = NEW(Generation, 1);
  *generation = (Generation){.index = index, .users = 1};
  return generation;
}

static void release(LiveIndex *live, Generation *generation, Searcher *searcher) {
  pthread_mutex_lock(&live->lock);
  if (searcher)
    PUSH(generation->idle, searcher);
  bool last = !--generation->users;
  pthread_mutex_unlock(&live->lock);
  if (!last)
    return;
  EACH (idle, generation->idle)
    searcher_free(*idle);
  free(generation->idle.items);
  pubdex_close(generation->index);
  free(generation);
  malloc_trim(0);
}

LiveIndex *live_index_open(const char *path, const Texts *filters, Error *error) {
  Generation *first = load(path, filters, error);
  if (!first)
    return NULL;
  LiveIndex *live = NEW(LiveIndex, 1);
  *live = (LiveIndex){
      .path = path, .filters = filters, .lock = PTHREAD_MUTEX_INITIALIZER, .current = first};
  fstat(pubdex_fd(first->index), &live->seen);
  sem_init(&live->available, 0, parallel_processors() + SPARE_SEARCHERS);
  return live;
}

void live_index_close(LiveIndex *live) {
  if (!live)
    return;
  release(live, live->current, NULL);
  sem_destroy(&live->available);
  free(live);
}

static bool is_same_version(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

Refresh live_index_refresh(LiveIndex *live, Error *error) {
  struct stat now;
  if (stat(live->path, &now) || is_same_version(&now, &live->seen))
    return REFRESH_NOTHING;
  live->seen = now;
  Generation *next = load(live->path, live->filters, error), *old = live->current;
  pthread_mutex_lock(&live->lock);
  ++*(next ? &live->reloads : &live->failed_reloads);
  live->current = next ? next : old;
  pthread_mutex_unlock(&live->lock);
  if (next)
    release(live, old, NULL);
  return next ? REFRESH_RELOADED : REFRESH_FAILED;
}

Loan live_index_borrow(LiveIndex *live) {
  while (sem_wait(&live->available) && errno == EINTR)
    continue;
  pthread_mutex_lock(&live->lock);
  Generation *generation = live->current;
  generation->users++;
  Searcher *searcher =
      generation->idle.count ? generation->idle.items[--generation->idle.count] : NULL;
  pthread_mutex_unlock(&live->lock);
  return (Loan){searcher ? searcher : searcher_new(generation->index), generation};
}

void live_index_return(LiveIndex *live, Loan loan) {
  release(live, loan.generation, loan.searcher);
  sem_post(&live->available);
}

IndexStatus live_index_status(LiveIndex *live) {
  pthread_mutex_lock(&live->lock);
  PubdexInfo info = pubdex_info(live->current->index);
  IndexStatus status = {info.records, info.bytes, live->reloads, live->failed_reloads};
  pthread_mutex_unlock(&live->lock);
  return status;
}
