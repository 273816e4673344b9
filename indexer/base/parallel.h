// Numbered tasks, spread over threads.
#pragma once

#include "indexer/base/error.h"

#include <stddef.h>

typedef struct Crew Crew;

typedef struct {
  void *shared;
  size_t number;   // Tasks start in order of their numbers.
  unsigned worker; // Below `workers`; no two running tasks have the same.
  Error *error;
  Crew *crew;
} Task;

// Runs tasks 0 to count - 1. None starts after one has failed, whose error is the result.
bool parallel_run(size_t count, unsigned workers, bool (*run)(Task *), void *shared, Error *error);
// Waits until all earlier tasks have ended. False if one failed.
bool task_await_turn(Task *task);

// The processors that this process may use.
unsigned parallel_processors(void);
// Seconds on a clock that never goes back.
double clock_seconds(void);
// The processor time that this thread has had. It takes a system call.
double thread_seconds(void);
