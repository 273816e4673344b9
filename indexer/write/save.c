#include "indexer/write/save.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_frames(const Draft *draft, const Index *index, Appender *file) {
  uint64_t inherited = list_offset(&index->inherited_frames, index->inherited_frames.count);
  return (!draft->old ||
          appender_add_file(file, draft->old->mapped.fd,
                            index_offset_of(draft->old, SECTION_FRAMES), inherited)) &&
         appender_add_file(file, draft->frames.fd, inherited, index->frames.bytes.size - inherited);
}

static bool write_gaps(const Draft *draft, Appender *file) {
  EACH (growing, draft->gaps)
    if (!appender_add(file, growing->old_gaps) || !appender_add(file, buffer_text(&growing->gaps)))
      return false;
  return true;
}

static bool write_contents(const Draft *draft, const Index *index, Section section,
                           Appender *file) {
  switch (section) {
  case SECTION_XAPIAN: // It has written its own.
    return true;
  case SECTION_FRAMES:
    return write_frames(draft, index, file);
  case SECTION_GAPS:
    return write_gaps(draft, file);
  default:
    return appender_add(file, index->sections[section]);
  }
}

static bool write_next_section(Saving *saving, const Draft *draft, const Index *index) {
  static const char zeros[SECTION_ALIGNMENT];
  Section section = saving->saved++;
  SectionEntry *entry = &saving->entries[section];
  Appender *file = &saving->file;
  *entry = (SectionEntry){.is_stored = section_is_stored(section),
                          .offset = section == SECTION_XAPIAN ? 0 : file->size};
  memcpy(entry->tag, section_tags[section], sizeof entry->tag);
  bool written = write_contents(draft, index, section, file);
  entry->size = file->size - entry->offset;
  draft_uncache_old(draft, section);
  return written && appender_add(file, (Text){zeros, section_padded(entry->size) - entry->size});
}

// Of the sections that have reached the file.
static bool take_checksums(Saving *saving) {
  for (; saving->checksummed < saving->saved; saving->checksummed++) {
    SectionEntry *entry = &saving->entries[saving->checksummed];
    uint64_t size = section_padded(entry->size);
    if (entry->offset + size > saving->file.written)
      break;
    if (!extent_checksum(saving->file.fd, entry->offset, size, &entry->checksum))
      return false;
  }
  return true;
}

static bool open_file(Saving *saving) {
  int fd = open(saving->path, O_RDWR | O_CLOEXEC);
  struct stat xapian = {0};
  saving->is_open = fd >= 0;
  bool opened = saving->is_open && !fstat(fd, &xapian);
  saving->file = appender_new(fd, (uint64_t)xapian.st_size);
  return opened;
}

bool save_stored(Saving *saving, const Draft *draft, const Index *index, Error *error) {
  bool saved = open_file(saving);
  while (saved && (saving->saved == SECTION_XAPIAN || section_is_stored(saving->saved)))
    saved = write_next_section(saving, draft, index) && take_checksums(saving);
  return saved || FAIL(error, "cannot write %s: %m", saving->path);
}

static bool write_footer(const Saving *saving, uint64_t *checksum) {
  Text entries = BYTES_OF(saving->entries);
  Footer footer = {SECTION_COUNT, footer_checksum(entries), FORMAT_VERSION};
  memcpy(footer.magic, FORMAT_MAGIC, sizeof footer.magic);
  *checksum = footer.checksum;
  return file_write_at(saving->file.fd, entries, saving->file.size) &&
         file_write_at(saving->file.fd, BYTES_OF(footer), saving->file.size + entries.size);
}

bool save_derived(Saving *saving, Draft *draft, uint64_t *checksum, Error *error) {
  draft_refresh(draft);
  bool saved = true;
  for (Section section = 0; saved && section < SECTION_COUNT; section++) {
    if (section == saving->saved)
      saved = write_next_section(saving, draft, &draft->view) && take_checksums(saving);
    // The file's cache gets these pages next.
    discard_pages(draft->view.sections[section]);
  }
  saved = saved && appender_flush(&saving->file) && take_checksums(saving) &&
          write_footer(saving, checksum);
  saving->is_open = !saved;
  return (saved && !close(saving->file.fd)) || FAIL(error, "cannot write %s: %m", saving->path);
}

void saving_free(Saving *saving) {
  if (saving->is_open)
    close(saving->file.fd);
  appender_free(&saving->file);
}
