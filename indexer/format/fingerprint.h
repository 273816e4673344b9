// A doc's fingerprint is a hash of the bytes in a dump that its record was made from, and of all
// else that decides what they give. An update need not parse bytes that have it again.
#pragma once

#include "indexer/base/buffer.h"

// 0 stands for none.
typedef uint64_t Fingerprint;

enum { FINGERPRINT_BYTES = 6 };

static inline Fingerprint fingerprint_of(Text bytes, uint64_t seed) {
  return long_text_hash(bytes, seed) >> (64 - 8 * FINGERPRINT_BYTES);
}

// The column of them ends with the last doc that has one.
static inline Fingerprint fingerprint_at(Text column, uint32_t doc) {
  Fingerprint fingerprint = 0;
  Text rest = text_from(column, (size_t)doc * FINGERPRINT_BYTES);
  take_into(&rest, &fingerprint, FINGERPRINT_BYTES);
  return fingerprint;
}

static inline void fingerprint_set(Buffer *column, uint32_t doc, Fingerprint fingerprint) {
  size_t end = ((size_t)doc + 1) * FINGERPRINT_BYTES;
  if (fingerprint && end > column->count) {
    size_t added = end - column->count;
    memset(buffer_extend(column, added), 0, added);
  }
  if (end <= column->count)
    memcpy(column->items + end - FINGERPRINT_BYTES, &fingerprint, FINGERPRINT_BYTES);
}
