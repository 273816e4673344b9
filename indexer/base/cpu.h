// Getting more out of the processor.
#pragma once

#include <stdint.h>

// PER_CPU compiles a function for newer processors too, and the loader chooses one at run time.
// ThreadSanitizer starts too late for that choice, and clang 14 misnames the clones.

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define PER_CPU __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define PER_CPU
#endif

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

// Sixteen bytes at once. They are signed, so "below" includes all that are not ASCII.
typedef signed char Bytes __attribute__((vector_size(16)));

static inline Bytes bytes_load(const char *at) {
  Bytes bytes;
  __builtin_memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

// A bit for each byte that a comparison has set.
static inline unsigned bytes_mask(Bytes flags) {
#ifdef __SSE2__
  typedef char Mask __attribute__((vector_size(16)));
  return (unsigned)__builtin_ia32_pmovmskb128((Mask)flags);
#else
  unsigned mask = 0;
  for (unsigned index = 0; index < sizeof flags; index++)
    mask |= (unsigned)(flags[index] & 1) << index;
  return mask;
#endif
}

// The index of the first of those, or 16.
static inline unsigned bytes_first_set(Bytes flags) {
  return (unsigned)__builtin_ctz(bytes_mask(flags) | 1 << 16);
}

enum { MASK_BYTES = 4 * sizeof(Bytes) };

// A bit for each of the next MASK_BYTES that is this byte.
static inline uint64_t places_of_byte(const char *at, char byte) {
  uint64_t mask = 0;
#pragma GCC unroll 4
  for (unsigned part = 0; part < MASK_BYTES; part += sizeof(Bytes))
    mask |= (uint64_t)bytes_mask(bytes_load(at + part) == byte) << part;
  return mask;
}

static inline void prefetch(const void *address) {
  __builtin_prefetch(address);
  __asm__ volatile(""); // GCC deletes calls to functions that do nothing but prefetch.
}
