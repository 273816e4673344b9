// Nameless scratch files, which any number of threads append to and read back.
#pragma once

#include "indexer/base/buffer.h"
#include "indexer/base/error.h"

typedef struct {
  int fd;
  const char *directory; // borrowed; NULL until the file is open
  _Atomic uint64_t size;
} Spill;

// A place in a spill: 40 bits of offset above 24 bits of size, so places sort by offset.
typedef uint64_t Place;
enum { MAX_PLACE_SIZE = (1 << 24) - 1 };

static inline Place place_at(uint64_t offset, size_t size) {
  return offset << 24 | size;
}
static inline uint64_t place_offset(Place place) {
  return place >> 24;
}
static inline size_t place_size(Place place) {
  return place & MAX_PLACE_SIZE;
}

bool spill_open(Spill *spill, const char *directory, Error *error);
bool spill_write(Spill *spill, Text bytes, uint64_t *offset, Error *error);
bool spill_read(const Spill *spill, uint64_t offset, size_t size, void *bytes, Error *error);
// Appends the bytes at `place` to `out`.
bool spill_load(const Spill *spill, Place place, Buffer *out, Error *error);
void spill_close(Spill *spill);

// These move all of the bytes, or set errno.
bool file_write_at(int fd, Text bytes, uint64_t offset);
bool file_read_at(int fd, void *bytes, size_t size, uint64_t offset);
// Makes those before the last slash that are missing, as far as it can.
void make_parent_directories(char *path, unsigned mode);
