#include "indexer/format/traits.h"

#include "indexer/base/threshold.h"

#include <math.h>

enum { RECORDS_FOR_FULL_EVIDENCE = 100000 };

float importance_evidence(uint32_t records) {
  // None at a hundredth of those records.
  float evidence =
      1 + log10f((float)(records + 1) / (float)threshold(RECORDS_FOR_FULL_EVIDENCE)) / 2;
  return MIN(MAX(evidence, 0), 1);
}
