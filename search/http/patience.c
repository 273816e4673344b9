#include "search/http/patience.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"

#include <poll.h>

enum { QUICK_MICROSECONDS = 50000, CROWDED_MICROSECONDS = 2000 };

void slow_lane_init(SlowLane *lane, const LiveIndex *live) {
  lane->live = live;
  gate_init(&lane->places, parallel_processors());
  lane->quick_seconds = (double)threshold(QUICK_MICROSECONDS) / 1e6;
  lane->crowded_seconds = (double)threshold(CROWDED_MICROSECONDS) / 1e6;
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
  SlowLane *lane = patience->lane;
  double allowed = live_index_has_queue(lane->live) ? lane->crowded_seconds : lane->quick_seconds;
  if (patience->first_look <= 0)
    patience->first_look = thread_seconds();
  else if (!patience->has_place && thread_seconds() >= patience->first_look + allowed)
    patience->must_wait = !(patience->has_place = gate_try_enter(&lane->places));
  return patience->must_wait;
}

TimeLimit patience_limit(Patience *patience, double seconds) {
  return (TimeLimit){seconds, should_stop, patience};
}

void patience_wait(Patience *patience) {
  gate_enter(&patience->lane->places);
  patience->has_place = true;
  patience->must_wait = false;
}

void patience_end(Patience *patience) {
  if (patience->has_place)
    gate_leave(&patience->lane->places);
}
