// Builds or updates an index. Whatever happens, the file is the old index or the new one, whole.
#pragma once

#include "indexer/read/reader.h"
#include "indexer/write/workspace.h"

typedef struct {
  const char *index_path;
  const char *const *inputs; // none for a rebuild
  size_t input_count;
  const Mapping *mapping;
  const char *source; // or NULL
  bool prune, force, strict, rebuild;
  Workspace *workspace; // open; NULL for a dry run
  unsigned workers;
  Progress *progress;
} BuildOptions;

typedef struct {
  uint64_t added, updated, unchanged, removed, absent, skipped_lines, records;
  uint64_t withheld; // records left as they were because of skipped lines
  uint64_t rivals;   // records that gave way to a different one with their DOI or key
  bool written;
  Buffer notes; // The caller frees them.
} BuildReport;

bool build_index(const BuildOptions *options, BuildReport *report, Error *error);
