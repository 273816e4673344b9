#include "indexer/write/save.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool write_section(const Draft *draft, int fd, Section section, SectionEntry *entry) {
  static const char zeros[SECTION_ALIGNMENT];
  uint64_t padded = section_padded(entry->size);
  bool written = section == SECTION_FRAMES
                     ? file_copy(fd, entry->offset, draft->frames.fd, 0, entry->size)
                     : file_write_at(fd, draft->view.sections[section], entry->offset);
  if (!written ||
      !file_write_at(fd, (Text){zeros, padded - entry->size}, entry->offset + entry->size))
    return false;
  if (padded) // The disk works meanwhile.
    sync_file_range(fd, (off_t)entry->offset, (off_t)padded, SYNC_FILE_RANGE_WRITE);
  return extent_checksum(fd, entry->offset, padded, &entry->checksum);
}

static bool write_sections(const Draft *draft, int fd, uint64_t *checksum) {
  struct stat xapian;
  if (fstat(fd, &xapian))
    return false;
  SectionEntry entries[SECTION_COUNT];
  uint64_t offset = 0;
  for (Section section = 0; section < SECTION_COUNT; section++) {
    SectionEntry *entry = &entries[section];
    *entry = (SectionEntry){.is_stored = section_is_stored(section),
                            .offset = offset,
                            .size = section == SECTION_XAPIAN ? (uint64_t)xapian.st_size
                                                              : draft->view.sections[section].size};
    memcpy(entry->tag, section_tags[section], sizeof entry->tag);
    if (!write_section(draft, fd, section, entry))
      return false;
    offset += section_padded(entry->size);
  }
  Footer footer = {SECTION_COUNT, footer_checksum(BYTES_OF(entries)), FORMAT_VERSION};
  memcpy(footer.magic, FORMAT_MAGIC, sizeof footer.magic);
  *checksum = footer.checksum;
  return file_write_at(fd, BYTES_OF(entries), offset) &&
         file_write_at(fd, BYTES_OF(footer), offset + sizeof entries);
}

bool save_sections(Draft *draft, const char *path, uint64_t *checksum, Error *error) {
  draft->view.counts.updated = (uint64_t)time(NULL);
  buffer_add(&draft->sections[SECTION_COUNTS], BYTES_OF(draft->view.counts));
  draft_refresh(draft);
  int fd = open(path, O_RDWR | O_CLOEXEC);
  bool saved =
      (fd >= 0 && write_sections(draft, fd, checksum)) || FAIL(error, "cannot write %s: %m", path);
  if (fd >= 0 && close(fd) && saved)
    return FAIL(error, "cannot write %s: %m", path);
  return saved;
}
