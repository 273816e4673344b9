// A file that is read through memory, and that another program may write over meanwhile.
#pragma once

#include "indexer/base/text.h"

#include <sys/stat.h>

typedef struct Guard Guard;

typedef struct {
  int fd;
  Text bytes;         // empty unless it is a regular file
  struct stat status; // when it was opened
  Guard *guard;
} MappedFile;

// Sets errno if it fails. The file must be closed either way.
bool mapped_file_open(MappedFile *file, const char *path);
void mapped_file_close(MappedFile *file);

// Reading past the end of a file that was cut short, or a page that the disk cannot give, would end
// the program with SIGBUS. All of `bytes` turns to zeros instead. So ask this before using anything
// that was read: it is false if that has happened, or if the file was written to.
bool mapped_file_is_intact(const MappedFile *file);

// Whether both are of one file, with no change to it or its attributes in between.
bool same_file_version(const struct stat *a, const struct stat *b);
