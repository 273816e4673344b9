#include "indexer/read/unpacker.h"

#include <archive.h>
#include <fcntl.h>
#include <isa-l/igzip_lib.h>
#include <unistd.h>

#define GZIP_MAGIC TEXT("\x1f\x8b")

struct Unpacker {
  int fd;
  Progress *progress;
  Text unread; // of `raw`
  uint64_t raw_total;
  bool ended;
  struct inflate_state *gzip; // ISA-L is seven times as fast as the zlib behind libarchive.
  struct archive *archive;
  char raw[1 << 17];
};

// Leaves `unread` empty only at the end of the file.
static bool read_raw(Unpacker *unpacker, Error *error) {
  if (unpacker->unread.size)
    return true;
  unpacker->unread = (Text){unpacker->raw, 0};
  do {
    ssize_t got = read(unpacker->fd, unpacker->raw + unpacker->unread.size,
                       sizeof unpacker->raw - unpacker->unread.size);
    if (got < 0)
      return FAIL(error, "cannot read it: %m");
    if (!got)
      break;
    unpacker->unread.size += (size_t)got;
  } while (unpacker->unread.size < GZIP_MAGIC.size);
  unpacker->raw_total += unpacker->unread.size;
  unpacker->progress->done += unpacker->unread.size;
  return true;
}

static bool broken_archive(const char *cause, Error *error) {
  return FAIL(error, "the compressed data is damaged or cut off (%s); download or copy it again",
              cause ? cause : "no detail");
}

static la_ssize_t feed_archive(struct archive *archive, void *argument, const void **bytes) {
  Unpacker *unpacker = argument;
  Error error;
  if (!read_raw(unpacker, &error)) {
    archive_set_error(archive, -1, "%s", error.message);
    return -1;
  }
  *bytes = unpacker->unread.data;
  return (la_ssize_t)take_bytes(&unpacker->unread, SIZE_MAX).size;
}

static bool start_archive(Unpacker *unpacker, Error *error) {
  struct archive *archive = unpacker->archive = must_exist(archive_read_new());
  archive_read_support_filter_zstd(archive);
  archive_read_support_filter_bzip2(archive);
  archive_read_support_filter_xz(archive);
  archive_read_support_format_raw(archive);
  archive_read_support_format_empty(archive);
  struct archive_entry *entry;
  int status = archive_read_open(archive, unpacker, NULL, feed_archive, NULL);
  if (status == ARCHIVE_OK)
    status = archive_read_next_header(archive, &entry);
  unpacker->ended = status == ARCHIVE_EOF;
  return status >= ARCHIVE_OK || broken_archive(archive_error_string(archive), error);
}

static bool start(Unpacker *unpacker, Error *error) {
  if (unpacker->fd < 0)
    return FAIL(error, "cannot open it: %m");
  if (!read_raw(unpacker, error))
    return false;
  if (!text_starts(unpacker->unread, GZIP_MAGIC))
    return start_archive(unpacker, error);
  unpacker->gzip = NEW(struct inflate_state, 1);
  isal_inflate_init(unpacker->gzip);
  unpacker->gzip->crc_flag = ISAL_GZIP;
  return true;
}

Unpacker *unpacker_open(const char *path, Progress *progress, Error *error) {
  Unpacker *unpacker = NEW(Unpacker, 1);
  unpacker->progress = progress;
  unpacker->fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
  if (start(unpacker, error))
    return unpacker;
  unpacker_close(unpacker);
  return NULL;
}

void unpacker_close(Unpacker *unpacker) {
  if (!unpacker)
    return;
  if (unpacker->fd >= 0)
    close(unpacker->fd);
  archive_read_free(unpacker->archive);
  free(unpacker->gzip);
  free(unpacker);
}

static bool inflate_some(Unpacker *unpacker, Buffer *out, size_t room, Error *error) {
  struct inflate_state *gzip = unpacker->gzip;
  if (!read_raw(unpacker, error))
    return false;
  bool exhausted = !unpacker->unread.size;
  if (gzip->block_state == ISAL_BLOCK_FINISH) {
    unpacker->ended = exhausted;
    if (!text_at(unpacker->unread, 0)) { // Tapes and some tools pad with zeros.
      unpacker->unread = text_from(unpacker->unread, 1);
      return true;
    }
    isal_inflate_reset(gzip);
    gzip->crc_flag = ISAL_GZIP;
  }
  gzip->next_in = (uint8_t *)unpacker->unread.data;
  gzip->avail_in = (uint32_t)unpacker->unread.size;
  gzip->next_out = (uint8_t *)out->items + out->count;
  gzip->avail_out = (uint32_t)room;
  int status = isal_inflate(gzip);
  if (status < 0)
    return broken_archive(
        status == ISAL_INCORRECT_CHECKSUM ? "gzip's checksum differs" : "invalid gzip data", error);
  unpacker->unread = (Text){(const char *)gzip->next_in, gzip->avail_in};
  out->count += room - gzip->avail_out;
  return !exhausted || gzip->avail_out < room || gzip->block_state == ISAL_BLOCK_FINISH ||
         broken_archive("the gzip data ends too early", error);
}

static bool unpack_some(Unpacker *unpacker, Buffer *out, size_t room, Error *error) {
  la_ssize_t got = archive_read_data(unpacker->archive, out->items + out->count, room);
  if (got < 0)
    return broken_archive(archive_error_string(unpacker->archive), error);
  out->count += (size_t)got;
  unpacker->ended = !got;
  if (got)
    return true;
  // libarchive stops without a word at a later stream whose header is damaged.
  return read_raw(unpacker, error) &&
         ((uint64_t)archive_filter_bytes(unpacker->archive, -1) == unpacker->raw_total ||
          broken_archive("unreadable bytes follow a stream", error));
}

bool unpacker_fill(Unpacker *unpacker, Buffer *out, size_t size, Error *error) {
  while (out->count < size && !unpacker->ended) {
    size_t room = size - out->count;
    RESERVE(*out, room);
    if (!(unpacker->gzip ? inflate_some : unpack_some)(unpacker, out, room, error))
      return false;
  }
  return true;
}

bool unpacker_is_compressed(const Unpacker *unpacker) {
  return unpacker->gzip || archive_filter_code(unpacker->archive, 0) != ARCHIVE_FILTER_NONE;
}

bool unpacker_ended(const Unpacker *unpacker) {
  return unpacker->ended;
}
