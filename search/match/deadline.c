#include "search/match/deadline.h"

#include "indexer/base/parallel.h"

static const double SECONDS_BETWEEN_LOOKS = 0.005;

Deadline deadline_after(double seconds, bool (*is_abandoned)(void *), void *context) {
  if (seconds <= 0 && !is_abandoned)
    return (Deadline){0};
  return (Deadline){.next_look =
                        clock_seconds() + (seconds > 0 ? MIN(seconds, SECONDS_BETWEEN_LOOKS) : 0),
                    .thread_end = seconds > 0 ? thread_seconds() + seconds : 0,
                    .is_abandoned = is_abandoned,
                    .context = context};
}

bool deadline_has_passed(Deadline *deadline) {
  if (deadline->has_passed || deadline->next_look <= 0 || clock_seconds() < deadline->next_look)
    return deadline->has_passed;
  deadline->next_look = clock_seconds() + SECONDS_BETWEEN_LOOKS;
  deadline->has_passed = (deadline->thread_end > 0 && thread_seconds() >= deadline->thread_end) ||
                         (deadline->is_abandoned && deadline->is_abandoned(deadline->context));
  return deadline->has_passed;
}
