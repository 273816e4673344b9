// Numbered entries of varying size, back to back. Where each ends is kept in 32 bits, which is half
// the memory to read. Past each 4 GiB these numbers wrap round, and the entry at which they do is
// noted.
#pragma once

#include "indexer/base/buffer.h"

typedef struct {
  Text bytes;
  const uint32_t *ends;
  uint32_t count;
  uint32_t wrap_count;
  const uint32_t *wraps; // the first entry that ends at or past 4 GiB, then 8 GiB, and so on
} List;

// Where an entry starts in the bytes. `id` may be the count, for the end of the last.
static inline uint64_t list_offset(const List *list, uint32_t id) {
  uint64_t offset = id ? list->ends[id - 1] : 0;
  for (uint32_t wrap = 0; __builtin_expect(wrap < list->wrap_count, 0) && list->wraps[wrap] < id;
       wrap++)
    offset += UINT64_C(1) << 32;
  return offset;
}

// Empty for a number or an offset that is out of range, as in a damaged file.
static inline Text list_at(const List *list, uint32_t id) {
  if (id >= list->count)
    return NO_TEXT;
  uint64_t start = list_offset(list, id);
  uint32_t size = list->ends[id] - (uint32_t)start;
  return start + size <= list->bytes.size ? (Text){list->bytes.data + start, size} : NO_TEXT;
}

// The ends of a list that is being written.
typedef struct {
  Ids ends, wraps;
} ListEnds;

// Ends the program if the entry has 4 GiB or more, which the limits on input rule out.
void list_ends_add(ListEnds *list, uint64_t end);
void list_ends_drop_last(ListEnds *list);
// Fills empty ones with a list's.
void list_ends_load(ListEnds *list, const List *from);
void list_ends_free(ListEnds *list);

static inline List list_view(Text bytes, const ListEnds *list) {
  return (List){bytes, list->ends.items, (uint32_t)list->ends.count, (uint32_t)list->wraps.count,
                list->wraps.items};
}
