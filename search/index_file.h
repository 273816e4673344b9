// Opening and describing an index. Include it through search/pubdex.h.
#pragma once

#include "indexer/base/error.h"

// An open index. Any number of threads may use it at once.
typedef struct Pubdex Pubdex;

// The caller closes it, after freeing its searchers.
Pubdex *pubdex_open(const char *path, Error *error);
// Takes NULL too.
void pubdex_close(Pubdex *pubdex);
// Compares every byte of the file with its checksums, unless opening it has just done so.
bool pubdex_verify(const Pubdex *pubdex, Error *error);
bool pubdex_verify_again(const Pubdex *pubdex, Error *error);
// False if the file was written over since it was opened. Ask before giving out what was read.
bool pubdex_is_intact(const Pubdex *pubdex, Error *error);
// The descriptor of its file, which stays the index's.
int pubdex_fd(const Pubdex *pubdex);

typedef struct {
  const char *path; // the index's
  uint64_t records;
  uint64_t hidden; // stored, but described by another record too
  uint64_t dead;   // replaced or removed since the last full build
  uint64_t bytes, format_version;
  uint64_t updated; // Unix time
  bool has_citations;
} PubdexInfo;

PubdexInfo pubdex_info(const Pubdex *pubdex);
