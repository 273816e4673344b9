// Decodes a gap list. It goes by bytes and not by gaps, whose lengths cannot be predicted: a byte's
// place in its gap follows from the three before it, so many are decoded at once.
#pragma once

#include "indexer/base/text.h"

enum { GAP_BYTES_A_READ = 512, GAP_READ_ROOM = GAP_BYTES_A_READ + 16 };

// Set the first three and zero the rest.
typedef struct {
  Text gaps;
  uint32_t end;           // Only a crafted list has docs from here on, which are left out.
  const uint64_t *within; // the docs that are wanted, or NULL for all
  size_t done;            // bytes
  uint32_t sum;           // of those: the last doc + 1
} GapReader;

// Lists the wanted docs of the next bytes, and gives their count. Call it while `done` is short of
// the list's size.
size_t gaps_read(GapReader *reader, uint32_t docs[GAP_READ_ROOM]);
