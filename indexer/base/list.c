#include "indexer/base/list.h"

void list_ends_add(ListEnds *list, uint64_t end) {
  uint64_t start = (uint64_t)list->wraps.count << 32 | (list->ends.count ? LAST(list->ends) : 0);
  narrow_offset(end - start);
  if (end >> 32 > list->wraps.count)
    PUSH(list->wraps, narrow_offset(list->ends.count));
  PUSH(list->ends, (uint32_t)end);
}

void list_ends_drop_last(ListEnds *list) {
  list->ends.count--;
  list->wraps.count -= list->wraps.count && LAST(list->wraps) == list->ends.count;
}

void list_ends_load(ListEnds *list, const List *from) {
  RESERVE(list->ends, from->count + from->count / 4);
  list->ends.count = from->count;
  if (from->count)
    memcpy(list->ends.items, from->ends, from->count * sizeof *from->ends);
  for (uint32_t wrap = 0; wrap < from->wrap_count; wrap++)
    PUSH(list->wraps, from->wraps[wrap]);
}

void list_ends_free(ListEnds *list) {
  free(list->ends.items);
  free(list->wraps.items);
  *list = (ListEnds){0};
}
