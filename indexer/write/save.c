#include "indexer/write/save.h"

#include "indexer/base/appender.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Xapian has written its own.
static bool write_section(const Draft *draft, Appender *file, Section section,
                          SectionEntry *entry) {
  static const char zeros[SECTION_ALIGNMENT];
  *entry = (SectionEntry){.is_stored = section_is_stored(section),
                          .offset = section == SECTION_XAPIAN ? 0 : file->size};
  memcpy(entry->tag, section_tags[section], sizeof entry->tag);
  Text bytes = section == SECTION_XAPIAN ? NO_TEXT : draft->view.sections[section];
  bool written = section == SECTION_FRAMES ? appender_add_file(file, draft->frames.fd, bytes.size)
                                           : appender_add(file, bytes);
  entry->size = file->size - entry->offset;
  return written && appender_add(file, (Text){zeros, section_padded(entry->size) - entry->size});
}

static bool write_sections(const Draft *draft, int fd, SectionEntry *entries, uint64_t *size) {
  struct stat xapian;
  if (fstat(fd, &xapian))
    return false;
  Appender file = appender_new(fd, (uint64_t)xapian.st_size);
  bool written = true;
  for (Section section = 0; written && section < SECTION_COUNT; section++)
    written = write_section(draft, &file, section, &entries[section]);
  written = written && appender_flush(&file);
  *size = file.size;
  appender_free(&file);
  return written;
}

static bool write_file(const Draft *draft, int fd, uint64_t *checksum) {
  SectionEntry entries[SECTION_COUNT];
  uint64_t size;
  if (!write_sections(draft, fd, entries, &size))
    return false;
  for (SectionEntry *entry = entries; entry < entries + SECTION_COUNT; entry++)
    if (!extent_checksum(fd, entry->offset, section_padded(entry->size), &entry->checksum))
      return false;
  Footer footer = {SECTION_COUNT, footer_checksum(BYTES_OF(entries)), FORMAT_VERSION};
  memcpy(footer.magic, FORMAT_MAGIC, sizeof footer.magic);
  *checksum = footer.checksum;
  return file_write_at(fd, BYTES_OF(entries), size) &&
         file_write_at(fd, BYTES_OF(footer), size + sizeof entries);
}

bool save_sections(Draft *draft, const char *path, uint64_t *checksum, Error *error) {
  draft->view.counts.updated = (uint64_t)time(NULL);
  buffer_add(&draft->sections[SECTION_COUNTS], BYTES_OF(draft->view.counts));
  draft_refresh(draft);
  int fd = open(path, O_RDWR | O_CLOEXEC);
  bool saved =
      (fd >= 0 && write_file(draft, fd, checksum)) || FAIL(error, "cannot write %s: %m", path);
  if (fd >= 0 && close(fd) && saved)
    return FAIL(error, "cannot write %s: %m", path);
  return saved;
}
