// Which inputs have had which records, so that --prune takes away only what an input itself has
// dropped. An origin is an input over time: it lasts while its file is edited, or replaced by a
// later edition under another name. Each stored doc has a set of origins; set 0 is the empty one.
#pragma once

#include "indexer/base/catalog.h"
#include "indexer/format/index.h"

enum { REMEMBERED_TAIL = 32 };

typedef struct {
  uint64_t path;                  // a hash; 0 for a pipe, which may be another file each time
  uint64_t tail[REMEMBERED_TAIL]; // the digests of its last records, the very last first
  size_t tail_count;
} InputOrigin;

typedef struct {
  VECTOR(InputOrigin) inputs;
  Catalog paths; // those that origins had when they were read, with their numbers as payloads
  Catalog sets;  // Each key is an ascending array of numbers in `inputs`.
} Origins;

// The hash of a command-line argument's path.
uint64_t path_of_argument(const char *argument);

// `index` may be NULL.
void origins_read(Origins *origins, const Index *index);
// Leaves out the sets and origins that no stored doc has, and renumbers `doc_sets` to suit.
void origins_write(const Origins *origins, Ids *doc_sets, const uint64_t *stored, Buffer *out);
void origins_free(Origins *origins);

// The origin that had this path before the run, or NO_ID.
uint32_t origins_find(const Origins *origins, uint64_t path);
// Gives an origin, or with NO_ID a new one, this path. Returns its number.
uint32_t origins_rename(Origins *origins, uint32_t origin, uint64_t path);
// Replaces `members` with those of a set.
void origins_list_set(const Origins *origins, uint32_t set, Ids *members);
// The number of the set of these origins, which it sorts.
uint32_t origins_number_set(Origins *origins, Ids *members);
