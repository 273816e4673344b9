#include "indexer/base/threshold.h"

#include "indexer/base/text.h"

#include <stdlib.h>

static uint64_t divisor = 1;

__attribute__((constructor)) static void read_divisor(void) {
  text_to_number(text_of(getenv("PUBDEX_SHRINK")), &divisor);
}

uint64_t threshold(uint64_t usual) {
  return divisor > 1 ? MAX(usual / divisor, 1) : usual;
}
