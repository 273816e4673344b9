// What the index says of one reference.
#pragma once

#include "indexer/base/arena_format.h"
#include "search/verify/difference.h"
#include "search/verify/shortlist.h"

typedef enum {
  STATUS_VERIFIED,
  STATUS_DIFFERS,
  STATUS_NOT_FOUND,
  STATUS_SKIPPED,
  STATUS_COUNT
} Status;

enum { MOST_NEAREST_KEYS = 3 };

typedef struct {
  Status status;
  uint32_t doc, published; // or NO_ID
  uint32_t nearest[MOST_NEAREST_KEYS];
  size_t nearest_count;
  unsigned wrong; // a bit for each Part
  Difference differences[PARTS];
  Texts notes;
  bool is_other_version; // The doc is of the same work, but not the very publication.
  bool is_sure;          // The reference can be mended from the doc.
  Texts fixed;           // the fields that mending has changed
} Verdict;

static inline bool verdict_has_fault(const Verdict *verdict, Part part) {
  return verdict->wrong >> part & 1;
}

// The verdict's texts lie in `arena`. The caller frees it, also after a failure.
bool judge(Resources *resources, Coverage *coverage, const Reference *reference, Arena *arena,
           Verdict *verdict);
void verdict_free(Verdict *verdict);
void verdict_add_note(Verdict *verdict, Arena *arena, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
