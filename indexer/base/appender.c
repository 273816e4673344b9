#include "indexer/base/appender.h"

#include "indexer/base/spill.h"

#include <fcntl.h>

Appender appender_new(int fd, uint64_t size) {
  return (Appender){fd, size, size, NEW(char, HUGE_PAGE)};
}

bool appender_flush(Appender *appender) {
  Text piece = {appender->piece, appender->size - appender->written};
  if (!file_write_at(appender->fd, piece, appender->written))
    return false;
  if (piece.size) // The disk works meanwhile.
    sync_file_range(appender->fd, (off_t)appender->written, (off_t)piece.size,
                    SYNC_FILE_RANGE_WRITE);
  appender->written = appender->size;
  return true;
}

static size_t room_left(const Appender *appender) {
  return HUGE_PAGE - appender->size % HUGE_PAGE;
}

static char *next_byte(const Appender *appender) {
  return appender->piece + (appender->size - appender->written);
}

static bool advance(Appender *appender, size_t size) {
  appender->size += size;
  return appender->size % HUGE_PAGE || appender_flush(appender);
}

bool appender_add(Appender *appender, Text bytes) {
  for (Text part; (part = take_bytes(&bytes, room_left(appender))).size;) {
    memcpy(next_byte(appender), part.data, part.size);
    if (!advance(appender, part.size))
      return false;
  }
  return true;
}

bool appender_add_file(Appender *appender, int fd, uint64_t offset, uint64_t size) {
  for (uint64_t done = 0, part; (part = MIN(size - done, room_left(appender))); done += part)
    if (!file_read_at(fd, next_byte(appender), part, offset + done) || !advance(appender, part))
      return false;
  return true;
}

void appender_free(Appender *appender) {
  free(appender->piece);
}
