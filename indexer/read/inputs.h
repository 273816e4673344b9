// The files that a list of files, directories and "-" stands for.
#pragma once

#include "indexer/base/error.h"
#include "indexer/base/memory.h"

typedef struct {
  const char *path;
  uint32_t argument; // the one that it is, or lies in
  bool optional;     // It is in a directory and not named like an input, so it may be anything.
} Input;

typedef struct {
  VECTOR(Input) files;
  uint64_t bytes; // 0 if the size of one is unknown
  bool can_be_read_again;
  Arena arena;
} Inputs;

// What several links lead to is listed once for each argument.
bool inputs_list(Inputs *inputs, const char *const *arguments, size_t count, Error *error);
void inputs_free(Inputs *inputs);
// For messages.
const char *input_name(const char *path);
