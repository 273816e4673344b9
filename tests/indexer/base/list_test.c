#include "indexer/base/list.h"
#include "support/unit.h"

#include <sys/mman.h>

// The bytes are never touched, so they take no memory.
Test(list, entries_past_4_gib) {
  const uint64_t gib = UINT64_C(1) << 30,
                 ends[] = {7,       3 * gib,     4 * gib - 1, 4 * gib,     4 * gib,
                           7 * gib, 8 * gib + 5, 8 * gib + 9, 12 * gib + 1};
  Text bytes = {mmap(NULL, 13 * gib, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
                13 * gib};
  cr_assert(bytes.data != MAP_FAILED);
  ListEnds written = {0}, loaded = {0};
  for (size_t i = 0; i < COUNT(ends); i++) {
    list_ends_add(&written, ends[i]);
    list_ends_drop_last(&written);
    list_ends_add(&written, ends[i]);
  }
  List list = list_view(bytes, &written);
  list_ends_load(&loaded, &list);
  list = list_view(bytes, &loaded);
  for (uint32_t i = 0; i < COUNT(ends); i++) {
    cr_expect(list_at(&list, i).data == bytes.data + (i ? ends[i - 1] : 0), "start of %u", i);
    cr_expect(text_end(list_at(&list, i)) == bytes.data + ends[i], "end of %u", i);
  }
  list.bytes.size = 12 * gib;
  cr_expect(!list_at(&list, COUNT(ends) - 1).size);
  list_ends_free(&written);
  list_ends_free(&loaded);
  munmap((void *)bytes.data, bytes.size);
}
