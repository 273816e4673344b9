// The publisher's number in a DOI.
#pragma once

#include "indexer/base/text.h"

enum {
  REGISTRANT_SPRINGER = 1007,
  REGISTRANT_IEEE = 1109,
  REGISTRANT_ACM = 1145,
  // ACM's library gives these to what others have published. They look like DOIs, and get cited so.
  REGISTRANT_ACM_LIBRARY = 5555,
  REGISTRANT_ARXIV = 48550,
};

// 1145 for 10.1145/359545.359563; 0 for an empty text.
static inline uint32_t doi_registrant(Text doi) {
  uint32_t number = 0;
  for (size_t i = 3; i < 12 && is_digit(text_at(doi, i)); i++)
    number = number * 10 + (uint32_t)(doi.data[i] - '0');
  return number;
}
