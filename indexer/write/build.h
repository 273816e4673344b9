// Builds or updates an index. Whatever happens, the file is the old index or the new one, whole.
#pragma once

#include "indexer/base/progress.h"
#include "indexer/write/report.h"
#include "indexer/write/workspace.h"

typedef struct {
  const char *index_path;
  const char *const *inputs;
  size_t input_count;
  const char *const *mappings; // If there are none, those of earlier runs apply.
  size_t mapping_count;
  const char *citations; // or NULL
  const char *source;    // or NULL
  bool prune, force, strict, rebuild;
  Workspace *workspace; // open; NULL for a dry run
  unsigned workers;
  Progress *progress;
} BuildOptions;

// The caller frees the report.
bool build_index(const BuildOptions *options, BuildReport *report, Error *error);
