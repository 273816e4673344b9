// Lets a few threads in at a time. The others wait, and enter in the order that they came.
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct Waiter Waiter;

typedef struct {
  pthread_mutex_t lock;
  unsigned free_places; // 0 while any thread waits
  Waiter *first, *last;
} Gate;

void gate_init(Gate *gate, unsigned places);
bool gate_try_enter(Gate *gate);
void gate_enter(Gate *gate);
void gate_leave(Gate *gate);
