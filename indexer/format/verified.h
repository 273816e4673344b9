// The index files that are known to be whole. Verifying a large one takes longer than a search, so
// each user's cache directory remembers it for as long as the file does not change.
#pragma once

#include "indexer/base/mapped_file.h"

// `checksum` is that of the file's footer.
bool verified_recall(const MappedFile *file, uint64_t checksum);
// Whether any later write would change the file's times. That takes a tick of the kernel's clock,
// which this waits for. Only what is verified afterwards may be remembered.
bool verified_await_settling(const MappedFile *file);
// Does nothing if the file has changed since it was opened, or the cache cannot be written.
void verified_remember(const MappedFile *file, uint64_t checksum);
void verified_forget(const MappedFile *file);
