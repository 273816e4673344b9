#include "indexer/base/memory.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ARENA_BLOCK = 16384 };

void *must_exist(void *allocated) {
  if (!allocated) {
    fputs("pubdex: out of memory\n", stderr);
    _exit(2);
  }
  return allocated;
}

uint32_t narrow_offset(uint64_t offset) {
  if (offset > UINT32_MAX) {
    fputs("pubdex: one part of the data has 4 GiB or more, which is the limit\n", stderr);
    _exit(2);
  }
  return (uint32_t)offset;
}

void *allocate(size_t count, size_t size) {
  return must_exist(calloc(count ? count : 1, size));
}

void *allocate_table(size_t count, size_t size) {
  char *table = allocate(count, size);
  size_t skipped = -(uintptr_t)table % HUGE_PAGE;
  if (count * size >= skipped + HUGE_PAGE)
    madvise(table + skipped, (count * size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
  return table;
}

void discard_pages(Text bytes) {
  size_t page = (size_t)getpagesize();
  bytes = text_from(bytes, -(uintptr_t)bytes.data % page);
  if (bytes.size >= page)
    madvise((void *)bytes.data, bytes.size / page * page, MADV_DONTNEED);
}

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
  *capacity = MAX(needed, *capacity * 2 + 16);
  return must_exist(reallocarray(items, *capacity, item_size));
}

bool ids_contain(const Ids *ids, uint32_t id) {
  EACH (item, *ids)
    if (*item == id)
      return true;
  return false;
}

void *arena_allocate(Arena *arena, size_t size) {
  size = (size + 7) / 8 * 8;
  if (!arena->blocks.count || arena->used + size > arena->size) {
    arena->size = MAX(size, (size_t)ARENA_BLOCK);
    arena->used = 0;
    PUSH(arena->blocks, must_exist(malloc(arena->size)));
  }
  arena->used += size;
  return LAST(arena->blocks) + arena->used - size;
}

Text arena_join(Arena *arena, Text first, Text second) {
  char *joined = arena_allocate(arena, first.size + second.size + 1);
  if (first.size)
    memcpy(joined, first.data, first.size);
  if (second.size)
    memcpy(joined + first.size, second.data, second.size);
  joined[first.size + second.size] = 0;
  return (Text){joined, first.size + second.size};
}

Text arena_copy(Arena *arena, Text text) {
  return arena_join(arena, text, NO_TEXT);
}

Text arena_join_with(Arena *arena, Text first, const char *separator, Text second) {
  if (!first.size || !second.size)
    return first.size ? first : second;
  return arena_join(arena, arena_join(arena, first, text_of(separator)), second);
}

void arena_clear(Arena *arena) {
  if (arena->blocks.count > 1) {
    for (size_t i = 0; i + 1 < arena->blocks.count; i++)
      free(arena->blocks.items[i]);
    arena->blocks.items[0] = LAST(arena->blocks);
    arena->blocks.count = 1;
  }
  arena->used = 0;
}

void arena_free(Arena *arena) {
  EACH (block, arena->blocks)
    free(*block);
  free(arena->blocks.items);
  *arena = (Arena){0};
}
