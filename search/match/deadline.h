// When a search must give up: its time is spent, or nobody waits for it any more.
#pragma once

#include <stdbool.h>

// A zeroed one never passes.
typedef struct {
  // Only the thread's own time counts, so that a busy machine refuses no query. The clock is
  // quicker to read, and tells when to look.
  double next_look, thread_end;
  bool (*is_abandoned)(void *context);
  void *context;
  bool has_passed;
} Deadline;

// `seconds` may be 0 and `is_abandoned` NULL.
Deadline deadline_after(double seconds, bool (*is_abandoned)(void *), void *context);
// Once it has, it stays so.
bool deadline_has_passed(Deadline *deadline);
