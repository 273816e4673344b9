// A bitset of docs that knows which of its blocks are in use, so that work on a few docs does not
// pass over the whole index. `bits` below are plain bitsets of the same docs.
#pragma once

#include "indexer/base/bitset.h"
#include "indexer/base/memory.h"

typedef struct {
  uint64_t *bits;
  uint64_t *used; // a bit for each block of `bits` that may have a member
  uint32_t end;   // All docs are below this.
  size_t count;   // as of the last call that says it counts
} DocSet;

DocSet doc_set_new(uint32_t end);
void doc_set_free(DocSet *set);
// A set that is only read, of `count` docs. It borrows the bits; the caller frees `used`.
DocSet doc_set_view(const uint64_t *bits, uint32_t end, size_t count);

static inline bool doc_set_has(const DocSet *set, uint32_t doc) {
  return bitset_has(set->bits, doc);
}

static inline void doc_set_add_block(DocSet *set, size_t block, uint64_t bits) {
  set->bits[block] |= bits;
  set->used[block / 64] |= (uint64_t)(bits != 0) << block % 64;
}

static inline void doc_set_add(DocSet *set, uint32_t doc) {
  doc_set_add_block(set, doc / 64, UINT64_C(1) << doc % 64);
}

static inline void doc_set_remove(DocSet *set, uint32_t doc) {
  bitset_remove(set->bits, doc);
}

// Adds those of the numbers that `within` has.
void doc_set_add_within(DocSet *set, const DocSet *within, const uint32_t *docs, size_t count);
// The same for the docs of a gap list, and a counted `within`.
void doc_set_add_gaps(DocSet *set, const DocSet *within, Text gaps);
// Adds the docs that are both in `within` and in `bits`.
void doc_set_add_common(DocSet *set, const DocSet *within, const uint64_t *bits);
// These three count.
void doc_set_clear(DocSet *set);
size_t doc_set_count(DocSet *set);
size_t doc_set_subtract(DocSet *set, const uint64_t *bits);

bool doc_set_is_within(const DocSet *set, const uint64_t *bits);
// The first member from `start` on, or `stop` if there is none below it.
uint32_t doc_set_next(const DocSet *set, uint32_t start, uint32_t stop);
// Lists up to `room` members from *next on and below `stop`, and moves *next past them.
size_t doc_set_list(const DocSet *set, uint32_t *next, uint32_t stop, uint32_t *docs, size_t room);
// Appends, in no order, the members that are in `with` and not in `without`, which may be NULL. It
// covers some groups of 64 blocks from *next_group on, and moves that past them.
void doc_set_select(const DocSet *set, const uint64_t *with, const uint64_t *without,
                    size_t *next_group, Ids *docs);

#define EACH_DOC(doc, set)                                                                         \
  for (uint32_t doc = doc_set_next(set, 0, (set)->end); (doc) < (set)->end;                        \
       (doc) = doc_set_next(set, (doc) + 1, (set)->end))
