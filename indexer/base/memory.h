// Allocation that never returns NULL, growable arrays, and arenas. All start out zeroed.
#pragma once

#include "indexer/base/text.h"

#include <stdlib.h>

enum { HUGE_PAGE = 2 << 20 };

// Zeroed memory. The program ends with a message when there is none.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
// The same for a table that is read at random, which is much quicker in huge pages.
void *allocate_table(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
// Gives the whole pages within allocated bytes back to the kernel. What they held is lost.
void discard_pages(Text bytes);
void *must_exist(void *allocated) __attribute__((returns_nonnull));
// An offset or a size in 32 bits. The program ends with a message if it does not fit.
uint32_t narrow_offset(uint64_t offset);
#define NEW(Type, count) ((Type *)allocate((count), sizeof(Type)))

#define VECTOR(Type)                                                                               \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }
// A borrowed array.
#define ARRAY(Type)                                                                                \
  struct {                                                                                         \
    const Type *items;                                                                             \
    size_t count;                                                                                  \
  }
typedef VECTOR(uint32_t) Ids;
typedef VECTOR(Text) Texts;

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));
// Makes room for `extra` more items. These macros evaluate `vector` more than once.
#define RESERVE(vector, extra)                                                                     \
  ((!(vector).items || (vector).count + (extra) > (vector).capacity)                               \
       ? (void)((vector).items =                                                                   \
                    vector_grow((vector).items, &(vector).capacity, (vector).count + (extra),      \
                                sizeof(__typeof__(*(vector).items))))                              \
       : (void)0)
#define PUSH(vector, ...)                                                                          \
  do {                                                                                             \
    __typeof__(*(vector).items) pushed_ = (__VA_ARGS__);                                           \
    RESERVE(vector, 1);                                                                            \
    (vector).items[(vector).count++] = pushed_;                                                    \
  } while (0)
#define LAST(vector) ((vector).items[(vector).count - 1])
#define EACH(item, vector)                                                                         \
  for (__typeof__((vector).items + 0) item = (vector).items;                                       \
       (item) && (item) < (vector).items + (vector).count; (item)++)
#define SORT(vector, compare)                                                                      \
  ((vector).count > 1 ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare)     \
                      : (void)0)

bool ids_contain(const Ids *ids, uint32_t id);

// Many allocations with one lifetime. They never move.
typedef struct {
  VECTOR(char *) blocks;
  size_t used, size; // of the last block
} Arena;

// Uninitialized memory.
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
// The copy is NUL-terminated.
Text arena_copy(Arena *arena, Text text);
Text arena_join(Arena *arena, Text first, Text second);
// The separator stands only between two texts that are not empty.
Text arena_join_with(Arena *arena, Text first, const char *separator, Text second);
void arena_clear(Arena *arena);
void arena_free(Arena *arena);
