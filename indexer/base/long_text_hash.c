// The library's own copy of XXH3 chooses the processor's widest vectors. text.c has an inlined one.
#include "indexer/base/text.h"

#ifdef __x86_64__
#include <xxh_x86dispatch.h>
#else
#include <xxhash.h>
#endif

uint64_t long_text_hash(Text text, uint64_t seed) {
  return XXH3_64bits_withSeed(text.data, text.size, seed);
}
