#include "indexer/base/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_write_at(int fd, Text bytes, uint64_t offset) {
  for (size_t done = 0; done < bytes.size;) {
    ssize_t written = pwrite(fd, bytes.data + done, bytes.size - done, (off_t)(offset + done));
    if (written < 0)
      return false;
    done += (size_t)written;
  }
  return true;
}

bool file_read_at(int fd, void *bytes, size_t size, uint64_t offset) {
  for (size_t done = 0; done < size;) {
    ssize_t got = pread(fd, (char *)bytes + done, size - done, (off_t)(offset + done));
    if (!got)
      errno = EIO;
    if (got <= 0)
      return false;
    done += (size_t)got;
  }
  return true;
}

void make_parent_directories(char *path, unsigned mode) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = 0;
    mkdir(path, mode);
    *slash = '/';
  }
}

bool spill_open(Spill *spill, const char *directory, Error *error) {
  Buffer path = {0};
  buffer_printf(&path, "%s/pubdex-XXXXXX", directory);
  int fd = mkostemp(path.items, O_CLOEXEC);
  if (fd >= 0) {
    unlink(path.items);
    *spill = (Spill){fd, directory, 0};
  }
  buffer_free(&path);
  return fd >= 0 || FAIL(error, "cannot create a scratch file in %s: %m", directory);
}

bool spill_write(Spill *spill, Text bytes, uint64_t *offset, Error *error) {
  *offset = atomic_fetch_add(&spill->size, bytes.size);
  if (*offset >> 40)
    return FAIL(error, "the input needs more than 1 TiB of scratch space; index it in parts");
  return file_write_at(spill->fd, bytes, *offset) ||
         FAIL(error, "cannot write a scratch file in %s: %m", spill->directory);
}

bool spill_read(const Spill *spill, uint64_t offset, size_t size, void *bytes, Error *error) {
  return file_read_at(spill->fd, bytes, size, offset) ||
         FAIL(error, "cannot read a scratch file in %s: %m", spill->directory);
}

bool spill_load(const Spill *spill, Place place, Buffer *out, Error *error) {
  size_t size = place_size(place);
  return spill_read(spill, place_offset(place), size, buffer_extend(out, size), error);
}

void spill_close(Spill *spill) {
  if (spill->directory)
    close(spill->fd);
  spill->directory = NULL;
}
