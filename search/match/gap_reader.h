// Decodes a gap list. It goes by bytes and not by gaps, whose lengths cannot be predicted: a byte's
// place in its gap follows from the three before it, so many are decoded at once.
#pragma once

#include "search/match/doc_set.h"

enum { GAP_BYTES_A_READ = 512, GAP_READ_ROOM = GAP_BYTES_A_READ + 16 };

// Set the first two and zero the rest.
typedef struct {
  Text gaps;
  const DocSet *within; // the docs that are wanted, counted
  size_t done;          // bytes
  uint32_t sum;         // of those: the last doc + 1
} GapReader;

// Lists the wanted docs of the next bytes, and gives their count. Call it while `done` is short of
// the list's size.
size_t gaps_read(GapReader *reader, uint32_t docs[GAP_READ_ROOM]);
