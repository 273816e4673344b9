// How long the server works on a request. It stops when the client has hung up. And only a few slow
// requests run at once, so that there is always a searcher left for the quick ones.
#pragma once

#include "search/http/gate.h"
#include "search/http/live_index.h"

typedef struct {
  Gate places;
  const LiveIndex *live;
  // A request that takes longer needs one of the places. The second holds while others wait for a
  // searcher.
  double quick_seconds, crowded_seconds;
} SlowLane;

void slow_lane_init(SlowLane *lane, const LiveIndex *live);

typedef struct {
  SlowLane *lane;
  int socket;
  double arrival;    // on the clock
  double first_look; // in the thread's processor time; 0 until then
  bool has_place;    // in the lane
  bool must_wait;    // It is slow, and the lane was full.
  bool is_hung_up;   // The client is gone.
} Patience;

Patience patience_begin(SlowLane *lane, int socket);
// Whether the client is still there. It is asked only of one that has waited a while, since a
// script may close its side of the connection right after its request and still read the reply.
bool patience_has_client(Patience *patience);
// For the searcher. It ends the work early with `must_wait` or `is_hung_up`.
TimeLimit patience_limit(Patience *patience, double seconds);
// Waits for a place in the lane.
void patience_wait(Patience *patience);
void patience_end(Patience *patience);
