#include "indexer/format/verified.h"

#include "indexer/base/spill.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

// A disk can spoil a file without changing its times, so it is verified again now and then.
enum { TRUSTED_SECONDS = 7 * 24 * 3600 };
// The cache never grows: each file has one of these slots, which another may take over.
enum { SLOTS = 4096 };

typedef struct {
  uint64_t version; // a hash of which file it is, its size, its times and its footer
  int64_t verified_at;
} Slot;

static int open_cache(bool to_write) {
  Text cache = text_of(getenv("XDG_CACHE_HOME")), home = text_of(getenv("HOME"));
  if (!cache.size && !home.size)
    return -1;
  Buffer path = {0};
  buffer_printf(&path, "%s%s/pubdex/verified", cache.size ? cache.data : home.data,
                cache.size ? "" : "/.cache");
  if (to_write)
    make_parent_directories(path.items, 0700);
  int fd =
      open(path.items, (to_write ? O_WRONLY | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NOFOLLOW, 0600);
  buffer_free(&path);
  return fd;
}

static uint64_t slot_offset(const struct stat *status) {
  return text_hash(BYTES_OF(status->st_ino), status->st_dev) % SLOTS * sizeof(Slot);
}

static uint64_t version_of(const struct stat *status, uint64_t checksum) {
  const int64_t parts[] = {(int64_t)status->st_dev, (int64_t)status->st_ino, status->st_size,
                           status->st_ctim.tv_sec,  status->st_ctim.tv_nsec, status->st_mtim.tv_sec,
                           status->st_mtim.tv_nsec};
  return text_hash(BYTES_OF(parts), checksum);
}

bool verified_recall(const MappedFile *file, uint64_t checksum) {
  int cache = open_cache(false);
  if (cache < 0)
    return false;
  Slot slot;
  bool read = file_read_at(cache, &slot, sizeof slot, slot_offset(&file->status));
  close(cache);
  return read && slot.version == version_of(&file->status, checksum) &&
         (uint64_t)time(NULL) - (uint64_t)slot.verified_at < TRUSTED_SECONDS;
}

bool verified_await_settling(const MappedFile *file) {
  enum { MAX_WAITED_MILLISECONDS = 20, COARSEST_SECONDS = 2 };
  struct timespec changed = file->status.st_ctim, now;
  if (!changed.tv_nsec) // Some file systems keep whole seconds, or even only every other.
    return time(NULL) > changed.tv_sec + COARSEST_SECONDS;
  for (int waited = 0; waited < MAX_WAITED_MILLISECONDS; waited++) {
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    if (now.tv_sec != changed.tv_sec ? now.tv_sec > changed.tv_sec : now.tv_nsec > changed.tv_nsec)
      return true;
    usleep(1000);
  }
  return false;
}

static void write_slot(const MappedFile *file, Slot slot) {
  int cache = open_cache(true);
  if (cache < 0)
    return;
  file_write_at(cache, BYTES_OF(slot), slot_offset(&file->status));
  close(cache);
}

void verified_remember(const MappedFile *file, uint64_t checksum) {
  // A fresh copy may be whole only in memory, and have holes after a power cut.
  fdatasync(file->fd);
  struct stat now;
  if (!fstat(file->fd, &now) && same_file_version(&now, &file->status))
    write_slot(file, (Slot){version_of(&now, checksum), time(NULL)});
}

void verified_forget(const MappedFile *file) {
  write_slot(file, (Slot){0});
}
