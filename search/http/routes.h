// Which code answers which path.
#pragma once

#include "search/http/metrics.h"
#include "search/http/patience.h"
#include "search/http/upload.h"

enum { CLIENT_CLOSED_REQUEST = 499 }; // nginx's status for it

// What all requests share.
typedef struct {
  LiveIndex *live;
  Metrics metrics;
  SlowLane slow_lane;
  double search_seconds; // of processor time, for one request
} Service;

void service_init(Service *service, LiveIndex *live);

bool route_takes_body(Text path);
// Fills in the exchange's status, content type and body. `upload` is NULL if none was read.
void routes_answer(Service *service, Exchange *exchange, Text method, const Upload *upload);
