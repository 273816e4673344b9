#pragma once

#include "indexer/base/text.h"

// For sorting Texts by their bytes.
static inline int texts_in_order(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}
