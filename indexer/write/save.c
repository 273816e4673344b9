#include "indexer/write/save.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_section(const Draft *draft, int fd, Section section, Extent *extent) {
  static const char zeros[SECTION_ALIGNMENT];
  uint64_t padded = section_padded(extent->size);
  bool written = section == SECTION_FRAMES
                     ? file_copy(fd, extent->offset, draft->frames.fd, 0, extent->size)
                     : file_write_at(fd, draft->view.sections[section], extent->offset);
  if (!written ||
      !file_write_at(fd, (Text){zeros, padded - extent->size}, extent->offset + extent->size))
    return false;
  // The disk works meanwhile.
  sync_file_range(fd, (off_t)extent->offset, (off_t)padded, SYNC_FILE_RANGE_WRITE);
  return extent_checksum(fd, extent->offset, padded, &extent->checksum);
}

static bool write_sections(Draft *draft, int fd) {
  struct stat xapian;
  if (fstat(fd, &xapian))
    return false;
  Footer footer = {.counts = draft->view.counts, .version = FORMAT_VERSION};
  uint64_t offset = 0;
  for (Section section = 0; section < SECTION_COUNT; section++) {
    Extent *extent = &footer.sections[section];
    *extent = (Extent){.offset = offset,
                       .size = section == SECTION_XAPIAN ? (uint64_t)xapian.st_size
                                                         : draft->view.sections[section].size};
    if (!write_section(draft, fd, section, extent))
      return false;
    offset += section_padded(extent->size);
  }

  footer.checksum = footer_checksum(&footer);
  memcpy(footer.magic, FORMAT_MAGIC, sizeof footer.magic);
  return file_write_at(fd, BYTES_OF(footer), offset);
}

bool save_sections(Draft *draft, const char *path, Error *error) {
  int fd = open(path, O_RDWR | O_CLOEXEC);
  bool saved = (fd >= 0 && write_sections(draft, fd)) || FAIL(error, "cannot write %s: %m", path);
  if (fd >= 0 && close(fd) && saved)
    return FAIL(error, "cannot write %s: %m", path);
  return saved;
}
