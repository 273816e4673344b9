#include "indexer/base/commonest.h"

void commonest_offer(Counted *top, size_t size, Counted offered, const List *names) {
  Text name = list_key(names, offered.id);
  for (size_t at = size; at-- > 0 && name.size;) {
    if (top[at].count > offered.count ||
        (top[at].count == offered.count && text_compare(list_key(names, top[at].id), name) < 0))
      return;
    if (at + 1 < size)
      top[at + 1] = top[at];
    top[at] = offered;
  }
}
