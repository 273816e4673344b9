// Appends to a file in pieces that are aligned like huge pages. Linux can then cache each piece as
// one page, and a reader that maps the file takes one fault and one TLB entry for 2 MiB of it.
#pragma once

#include "indexer/base/text.h"

typedef struct {
  int fd;
  uint64_t written, size; // The bytes between them are in `piece`.
  char *piece;
} Appender;

// For a file that has `size` bytes so far.
Appender appender_new(int fd, uint64_t size);
// These set errno if they fail.
bool appender_add(Appender *appender, Text bytes);
bool appender_add_file(Appender *appender, int fd, uint64_t offset, uint64_t size);
bool appender_flush(Appender *appender);
void appender_free(Appender *appender);
