// The bytes of one input, decompressed.
#pragma once

#include "indexer/base/buffer.h"
#include "indexer/base/error.h"
#include "indexer/base/progress.h"

typedef struct Unpacker Unpacker;

// "-" is standard input. The bytes read from the file are added to the progress.
Unpacker *unpacker_open(const char *path, Progress *progress, Error *error);
void unpacker_close(Unpacker *unpacker);
// Appends to `out` until it holds `size` bytes or the input ends. Messages do not name the file.
bool unpacker_fill(Unpacker *unpacker, Buffer *out, size_t size, Error *error);
bool unpacker_is_compressed(const Unpacker *unpacker);
bool unpacker_ended(const Unpacker *unpacker);
