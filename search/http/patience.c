#include "search/http/patience.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"

#include <errno.h>
#include <poll.h>

enum { QUICK_MICROSECONDS = 50000 };

void slow_lane_init(SlowLane *lane) {
  sem_init(&lane->places, 0, parallel_processors());
  lane->quick_seconds = (double)threshold(QUICK_MICROSECONDS) / 1e6;
}

void slow_lane_destroy(SlowLane *lane) {
  sem_destroy(&lane->places);
}

Patience patience_begin(SlowLane *lane, int socket) {
  return (Patience){lane, socket, clock_seconds()};
}

bool patience_has_client(Patience *patience) {
  if (!patience->is_hung_up && clock_seconds() - patience->arrival >= patience->lane->quick_seconds)
    patience->is_hung_up = poll(&(struct pollfd){patience->socket, POLLRDHUP}, 1, 0) > 0;
  return !patience->is_hung_up;
}

static bool should_stop(void *context) {
  Patience *patience = context;
  if (!patience_has_client(patience))
    return true;
  if (patience->slow_at <= 0) {
    patience->slow_at = thread_seconds() + patience->lane->quick_seconds;
  } else if (!patience->has_place && thread_seconds() >= patience->slow_at) {
    patience->has_place = !sem_trywait(&patience->lane->places);
    patience->must_wait = !patience->has_place;
  }
  return patience->must_wait;
}

TimeLimit patience_limit(Patience *patience, double seconds) {
  return (TimeLimit){seconds, should_stop, patience};
}

void patience_wait(Patience *patience) {
  while (sem_wait(&patience->lane->places) && errno == EINTR)
    continue;
  patience->has_place = true;
  patience->must_wait = false;
}

void patience_end(Patience *patience) {
  if (patience->has_place)
    sem_post(&patience->lane->places);
}
