// A hidden directory beside the index. Its lock admits one writer, and the new index is made in it
// and renamed into place. What a killed run left there, the next run removes.
#pragma once

#include "indexer/base/buffer.h"
#include "indexer/base/error.h"

typedef struct {
  Buffer target; // the index, with symbolic links resolved
  Buffer parent, directory;
  Buffer new_index;
  int lock;
  bool locked;
} Workspace;

// The workspace must be closed even if this fails.
bool workspace_open(Workspace *workspace, const char *index_path, Error *error);
// Gives the new index the old one's owner and permissions, syncs it and renames it.
bool workspace_commit(Workspace *workspace, Error *error);
// Removes the directory. Another thread may call it just before the process exits.
void workspace_discard(const Workspace *workspace);
void workspace_close(Workspace *workspace);
