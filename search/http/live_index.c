#include "search/http/live_index.h"

#include "indexer/base/mapped_file.h"
#include "indexer/base/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

// A searcher has arrays as large as the index's tables, so there are few: enough to keep the
// processors busy while some slow queries run.
enum { SPARE_SEARCHERS = 4 };
// Trying a file again takes at most this share of the time, since verifying it is not free.
enum { RETRY_SHARE = 50 };
static const double MIN_RETRY_SECONDS = 0.5;

struct Generation {
  Pubdex *index;
  VECTOR(Searcher *) idle;
  size_t users; // loans, and one while it is the current one
  bool is_leased;
};

struct LiveIndex {
  const char *path;
  const Texts *filters;
  struct stat seen; // when it was last tried
  double retry_at;  // 0 if that worked
  Error failure;
  sem_t available;
  _Atomic size_t waiting;
  pthread_mutex_t lock;
  Generation *current; // or NULL
  uint64_t reloads, failed_reloads;
};

// With a lease, the kernel holds back a program that opens the file to write over it, until the
// requests in flight are answered and the file is closed. Only its owner or root gets one.
static bool take_lease(int fd) {
  fcntl(fd, F_SETSIG, SIGURG); // This one is ignored; live_index_refresh asks instead.
  return !fcntl(fd, F_SETLEASE, F_RDLCK);
}

static Generation *load(const LiveIndex *live, bool yields_to_writer, Error *error) {
  Pubdex *index = pubdex_open(live->path, error);
  bool is_leased = index && take_lease(pubdex_fd(index));
  bool has_writer = index && !is_leased && errno == EAGAIN && yields_to_writer;
  if (has_writer)
    error_set(error, "%s is still being written", live->path);
  if (!index || has_writer || !pubdex_verify(index, error) ||
      !pubdex_restrict(index, live->filters, error) || !pubdex_is_intact(index, error)) {
    pubdex_close(index);
    return NULL;
  }
  Generation *generation = NEW(Generation, 1);
  *generation = (Generation){.index = index, .users = 1, .is_leased = is_leased};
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

static void replace_current(LiveIndex *live, Generation *next) {
  pthread_mutex_lock(&live->lock);
  Generation *old = live->current;
  live->current = next;
  pthread_mutex_unlock(&live->lock);
  if (old)
    release(live, old, NULL);
}

LiveIndex *live_index_open(const char *path, const Texts *filters, Error *error) {
  LiveIndex *live = NEW(LiveIndex, 1);
  *live = (LiveIndex){.path = path, .filters = filters, .lock = PTHREAD_MUTEX_INITIALIZER};
  stat(path, &live->seen);
  live->current = load(live, false, error);
  sem_init(&live->available, 0, parallel_processors() + SPARE_SEARCHERS);
  if (live->current)
    return live;
  live_index_close(live);
  return NULL;
}

void live_index_close(LiveIndex *live) {
  if (!live)
    return;
  replace_current(live, NULL);
  sem_destroy(&live->available);
  free(live);
}

static bool is_being_written_over(const Generation *generation) {
  return (generation->is_leased && fcntl(pubdex_fd(generation->index), F_GETLEASE) != F_RDLCK) ||
         !pubdex_is_intact(generation->index, &(Error){0});
}

// A writer may have changed the file and then put its times back.
static bool is_spoilt(const Generation *generation, const struct stat *changed) {
  struct stat own;
  return !fstat(pubdex_fd(generation->index), &own) && same_file_version(&own, changed) &&
         !pubdex_verify_again(generation->index, &(Error){0});
}

static Refresh reload(LiveIndex *live, Error *error) {
  double start = clock_seconds();
  Generation *next = load(live, true, error);
  if (next || (live->current && is_spoilt(live->current, &live->seen)))
    replace_current(live, next);
  double end = clock_seconds();
  live->retry_at = next ? 0 : end + MAX(MIN_RETRY_SECONDS, (end - start) * RETRY_SHARE);
  if (!next && !strcmp(error->message, live->failure.message))
    return REFRESH_NOTHING;
  live->failure = next ? (Error){0} : *error;
  pthread_mutex_lock(&live->lock);
  live->reloads += next != NULL;
  live->failed_reloads += !next;
  pthread_mutex_unlock(&live->lock);
  if (next)
    return REFRESH_RELOADED;
  error_set(error, "%s: %s", live->current ? "keeping the old index" : "no index to answer from",
            error->message);
  return REFRESH_FAILED;
}

Refresh live_index_refresh(LiveIndex *live, Error *error) {
  if (live->current && is_being_written_over(live->current)) {
    replace_current(live, NULL);
    live->retry_at = clock_seconds();
    return REFRESH_NOTHING; // The writer gets a moment first.
  }
  struct stat now;
  if (stat(live->path, &now))
    return REFRESH_NOTHING;
  if (!same_file_version(&now, &live->seen))
    live->failure = live->current ? (Error){0} : live->failure;
  else if (live->retry_at <= 0 || clock_seconds() < live->retry_at)
    return REFRESH_NOTHING;
  live->seen = now;
  return reload(live, error);
}

static void wait_for_searcher(LiveIndex *live) {
  live->waiting++;
  while (sem_wait(&live->available) && errno == EINTR)
    continue;
  live->waiting--;
}

bool live_index_has_queue(const LiveIndex *live) {
  return live->waiting;
}

Loan live_index_borrow(LiveIndex *live) {
  if (sem_trywait(&live->available))
    wait_for_searcher(live);
  pthread_mutex_lock(&live->lock);
  Loan loan = {NULL, live->current};
  if (loan.generation) {
    loan.generation->users++;
    loan.searcher = loan.generation->idle.count
                        ? loan.generation->idle.items[--loan.generation->idle.count]
                        : NULL;
  }
  pthread_mutex_unlock(&live->lock);
  if (!loan.generation)
    return loan;
  Error ignored;
  if (!loan.generation->is_leased && !pubdex_is_intact(loan.generation->index, &ignored)) {
    release(live, loan.generation, loan.searcher);
    return (Loan){0};
  }
  if (!loan.searcher)
    loan.searcher = searcher_new(loan.generation->index);
  return loan;
}

bool live_index_return(LiveIndex *live, Loan loan) {
  Error ignored;
  bool is_valid = loan.generation && pubdex_is_intact(loan.generation->index, &ignored);
  if (loan.generation)
    release(live, loan.generation, loan.searcher);
  sem_post(&live->available);
  return is_valid;
}

IndexStatus live_index_status(LiveIndex *live) {
  pthread_mutex_lock(&live->lock);
  PubdexInfo info = live->current ? pubdex_info(live->current->index) : (PubdexInfo){0};
  IndexStatus status = {live->current, info.records,  info.bytes,
                        info.updated,  live->reloads, live->failed_reloads};
  pthread_mutex_unlock(&live->lock);
  return status;
}
