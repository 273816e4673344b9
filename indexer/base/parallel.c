#include "indexer/base/parallel.h"

#include "indexer/base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

struct Crew {
  pthread_mutex_t lock;
  pthread_cond_t task_ended;
  bool (*run)(Task *);
  void *shared;
  size_t count, next;
  size_t *running; // by worker; SIZE_MAX when idle
  unsigned workers, started;
  bool failed;
  Error *error;
};

static void *work(void *argument) {
  Crew *crew = argument;
  Error error;
  pthread_mutex_lock(&crew->lock);
  Task task = {.shared = crew->shared, .worker = crew->started++, .error = &error, .crew = crew};
  while (!crew->failed && crew->next < crew->count) {
    crew->running[task.worker] = task.number = crew->next++;
    pthread_mutex_unlock(&crew->lock);
    bool done = crew->run(&task);
    pthread_mutex_lock(&crew->lock);
    if (!done && !crew->failed) {
      crew->failed = true;
      *crew->error = error;
    }
    crew->running[task.worker] = SIZE_MAX;
    pthread_cond_broadcast(&crew->task_ended);
  }
  pthread_mutex_unlock(&crew->lock);
  return NULL;
}

bool parallel_run(size_t count, unsigned workers, bool (*run)(Task *), void *shared, Error *error) {
  workers = (unsigned)MIN(count, workers);
  Crew crew = {
      PTHREAD_MUTEX_INITIALIZER,       PTHREAD_COND_INITIALIZER, run,           shared, count,
      .running = NEW(size_t, workers), .workers = workers,       .error = error};
  memset(crew.running, 0xFF, workers * sizeof *crew.running);
  pthread_t *threads = NEW(pthread_t, workers);
  unsigned helpers = 0;
  while (helpers + 1 < workers && !pthread_create(&threads[helpers], NULL, work, &crew))
    helpers++;
  work(&crew);
  while (helpers)
    pthread_join(threads[--helpers], NULL);
  free(threads);
  free(crew.running);
  return !crew.failed;
}

bool task_await_turn(Task *task) {
  Crew *crew = task->crew;
  pthread_mutex_lock(&crew->lock);
  for (unsigned worker = 0; worker < crew->workers; worker++)
    while (crew->running[worker] < task->number)
      pthread_cond_wait(&crew->task_ended, &crew->lock);
  bool failed = crew->failed;
  pthread_mutex_unlock(&crew->lock);
  return !failed;
}

unsigned parallel_processors(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (unsigned)CPU_COUNT(&allowed);
}

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_seconds(void) {
  return seconds_on(CLOCK_MONOTONIC);
}

double thread_seconds(void) {
  return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}
