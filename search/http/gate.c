#include "search/http/gate.h"

// A place is handed straight to the first of these. With a semaphore, a thread that has just come
// could take it, again and again.
struct Waiter {
  pthread_cond_t called;
  bool has_place;
  Waiter *next;
};

void gate_init(Gate *gate, unsigned places) {
  *gate = (Gate){PTHREAD_MUTEX_INITIALIZER, places};
}

static bool take_free_place(Gate *gate) {
  bool is_free = gate->free_places;
  gate->free_places -= is_free;
  return is_free;
}

bool gate_try_enter(Gate *gate) {
  pthread_mutex_lock(&gate->lock);
  bool entered = take_free_place(gate);
  pthread_mutex_unlock(&gate->lock);
  return entered;
}

void gate_enter(Gate *gate) {
  pthread_mutex_lock(&gate->lock);
  if (!take_free_place(gate)) {
    Waiter self = {PTHREAD_COND_INITIALIZER};
    if (gate->first)
      gate->last->next = &self;
    else
      gate->first = &self;
    gate->last = &self;
    while (!self.has_place)
      pthread_cond_wait(&self.called, &gate->lock);
    pthread_cond_destroy(&self.called);
  }
  pthread_mutex_unlock(&gate->lock);
}

void gate_leave(Gate *gate) {
  pthread_mutex_lock(&gate->lock);
  Waiter *first = gate->first;
  if (first) {
    gate->first = first->next;
    gate->last = first->next ? gate->last : NULL;
    first->has_place = true;
    pthread_cond_signal(&first->called);
  } else {
    gate->free_places++;
  }
  pthread_mutex_unlock(&gate->lock);
}
