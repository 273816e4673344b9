// Opens an index file, finds its sections, and verifies them.
#include "indexer/base/parallel.h"
#include "indexer/base/spill.h"
#include "indexer/base/threshold.h"
#include "indexer/format/index.h"
#include "indexer/format/verified.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

// A smaller file is verified sooner than a search ends, so it is not worth remembering.
enum { MIN_REMEMBERED_BYTES = 1 << 18, BYTES_A_WORKER = 16 << 20, MAX_WORKERS = 8 };

#define SECTION_TAG(NAME, tag) tag,
const char section_tags[SECTION_COUNT][SECTION_TAG_BYTES] = {ALL_SECTIONS(SECTION_TAG)};

bool index_damaged(const Index *index, const char *part, Error *error) {
  return (!index->path || index_is_intact(index, error)) &&
         FAIL(error,
              "%s is damaged (%s); try `pubdex index --rebuild`, or delete it and index your dumps "
              "again",
              index->path ? index->path : "the index", part);
}

bool index_lost(const Index *index, const char *part, Error *error) {
  return index_is_intact(index, error) &&
         FAIL(error, "%s is damaged (%s); restore a copy, or delete it and index your dumps again",
              index->path, part);
}

bool index_is_intact(const Index *index, Error *error) {
  return mapped_file_is_intact(&index->mapped) ||
         FAIL(error, "%s was written over, or could not be read, while it was in use; try again",
              index->path);
}

uint64_t footer_checksum(Text entries) {
  return text_hash(entries, 0);
}

// Tries the expected one first. SECTION_COUNT if a later release added it.
static Section section_tagged(const char *tag, size_t expected) {
  for (size_t i = 0; i < SECTION_COUNT; i++)
    if (!memcmp(section_tags[(expected + i) % SECTION_COUNT], tag, SECTION_TAG_BYTES))
      return (Section)((expected + i) % SECTION_COUNT);
  return SECTION_COUNT;
}

static bool find_sections(Index *index, Error *error) {
  Text file = text_head(index->file, index->file.size - sizeof(Footer));
  uint64_t count = index->footer.sections;
  if (count > file.size / sizeof(SectionEntry))
    return index_lost(index, "footer", error);
  size_t end = file.size - count * sizeof(SectionEntry), offset = 0;
  if (end % SECTION_ALIGNMENT || index->footer.checksum != footer_checksum(text_from(file, end)))
    return index_lost(index, "footer", error);
  index->entries.items = (const void *)(file.data + end);
  index->entries.count = count;
  for (size_t i = 0; i < count; i++) {
    SectionEntry entry = index->entries.items[i];
    if (entry.offset != offset || entry.size > end || (offset += section_padded(entry.size)) > end)
      return index_lost(index, "table of sections", error);
    Section section = section_tagged(entry.tag, i);
    if (section < SECTION_COUNT)
      index->sections[section] = (Text){file.data + entry.offset, entry.size};
    else
      index->stores_more |= entry.is_stored;
  }
  Text counts = text_head(index->sections[SECTION_COUNTS], sizeof index->counts);
  if (offset != end || !counts.size)
    return index_lost(index, "table of sections", error);
  memcpy(&index->counts, counts.data, counts.size);
  index->stores_more |= index->counts.used_fields >> FIELD_COUNT ||
                        index->counts.used_types >> TYPE_COUNT ||
                        index->counts.used_details >> DETAIL_COUNT;
  index_attach(index);
  return index_stored_sizes_agree(index) || index_lost(index, "sizes of sections", error);
}

static bool read_footer(Index *index, Error *error) {
  Text file = index->file;
  if (!text_ends(file, TEXT(FORMAT_MAGIC)) || file.size < sizeof(Footer))
    return FAIL(error,
                "%s is not a pubdex index, or its end is damaged or cut off; choose another file "
                "with --index, or remove this one",
                index->path);
  memcpy(&index->footer, text_end(file) - sizeof(Footer), sizeof(Footer));
  if (index->footer.version > FORMAT_VERSION)
    return FAIL(
        error,
        "%s has format version %lu, which is newer than this pubdex's version %d; upgrade pubdex",
        index->path, index->footer.version, FORMAT_VERSION);
  return index->footer.version < FORMAT_VERSION || find_sections(index, error);
}

static bool map_file(Index *index, Error *error) {
  bool mapped = mapped_file_open(&index->mapped, index->path);
  index->file = index->mapped.bytes;
  if (!mapped && errno == ENOENT)
    return FAIL(error,
                "there is no index at %s; build one with `pubdex index dblp.nt.gz`, or name "
                "another with --index",
                index->path);
  return mapped || FAIL(error, "cannot open %s: %m", index->path);
}

Index *index_open_unverified(const char *path, Error *error) {
  Index *index = NEW(Index, 1);
  index->path = must_exist(strdup(path));
  if (map_file(index, error) && read_footer(index, error))
    return index;
  index_close(index);
  return NULL;
}

static bool is_worth_remembering(const Index *index) {
  return index->file.size >= threshold(MIN_REMEMBERED_BYTES);
}

static bool verify_unless_known(Index *index, Error *error) {
  if (is_worth_remembering(index) && verified_recall(&index->mapped, index->footer.checksum))
    return true;
  bool remembers = is_worth_remembering(index) && verified_await_settling(&index->mapped);
  index->was_verified = index_verify(index, error);
  if (index->was_verified && remembers)
    verified_remember(&index->mapped, index->footer.checksum);
  return index->was_verified;
}

static bool is_current(const Index *index, Error *error) {
  return index->footer.version == FORMAT_VERSION ||
         FAIL(
             error,
             "%s has the older format version %lu; bring it forward with `pubdex index --rebuild`, "
             "which needs no dump",
             index->path, index->footer.version);
}

Index *index_open(const char *path, Error *error) {
  Index *index = index_open_unverified(path, error);
  if (index && is_current(index, error) && verify_unless_known(index, error) &&
      (index_derived_sizes_agree(index) || index_damaged(index, "sizes of sections", error)))
    return index;
  index_close(index);
  return NULL;
}

void index_vouch(const char *path, uint64_t checksum) {
  Index *index = index_open_unverified(path, &(Error){0});
  if (index && index->footer.checksum == checksum && is_worth_remembering(index) &&
      verified_await_settling(&index->mapped))
    verified_remember(&index->mapped, checksum);
  index_close(index);
}

void index_close(Index *index) {
  if (!index)
    return;
  mapped_file_close(&index->mapped);
  free(index->path);
  free(index);
}

// It reads the file rather than its mapping, which would make all of it count as this process's.
bool extent_checksum(int fd, uint64_t offset, uint64_t size, uint64_t *checksum) {
  char piece[1 << 16];
  XXH3_state_t state = {0};
  XXH3_64bits_reset(&state);
  for (uint64_t done = 0; done < size; done += sizeof piece) {
    size_t part = MIN(sizeof piece, size - done);
    if (!file_read_at(fd, piece, part, offset + done))
      return false;
    XXH3_64bits_update(&state, piece, part);
  }
  *checksum = XXH3_64bits_digest(&state);
  return true;
}

bool index_verify_extent(const Index *index, const SectionEntry *entry, Error *error) {
  uint64_t checksum;
  if (!extent_checksum(index->mapped.fd, entry->offset, section_padded(entry->size), &checksum))
    return index_is_intact(index, error) && FAIL(error, "cannot read %s: %m", index->path);
  if (checksum == entry->checksum)
    return true;
  if (is_worth_remembering(index))
    verified_forget(&index->mapped);
  return entry->is_stored ? index_lost(index, "a checksum of the stored records differs", error)
                          : index_damaged(index, "a checksum differs", error);
}

typedef struct {
  const Index *index;
  bool stored; // which kind of sections
} Verification;

static bool verify_entry(Task *task) {
  const Verification *verification = task->shared;
  const SectionEntry *entry = &verification->index->entries.items[task->number];
  return entry->is_stored != verification->stored ||
         index_verify_extent(verification->index, entry, task->error);
}

static bool verify_kind(const Index *index, bool stored, Error *error) {
  size_t wanted = MIN(index->file.size / threshold(BYTES_A_WORKER) + 1, MAX_WORKERS);
  return parallel_run(index->entries.count, (unsigned)MIN(wanted, parallel_processors()),
                      verify_entry, &(Verification){index, stored}, error) &&
         index_is_intact(index, error);
}

bool index_verify_stored(const Index *index, Error *error) {
  return verify_kind(index, true, error);
}

// The stored sections go first, since --rebuild is no use if one of those is damaged.
bool index_verify(const Index *index, Error *error) {
  return verify_kind(index, true, error) && verify_kind(index, false, error);
}

static void release(Text mapped) {
  size_t before = (uintptr_t)mapped.data % (size_t)getpagesize();
  if (mapped.size)
    madvise((void *)(mapped.data - before), before + mapped.size, MADV_DONTNEED);
}

void index_release_pages(const Index *index) {
  release(index->file);
}

void index_release_frames(const Index *index) {
  release(index->sections[SECTION_FRAMES]);
  release(index->inherited_frames.bytes);
}

void index_uncache(const Index *index, Section section) {
  release(index->sections[section]);
  if (index->sections[section].size >= HUGE_PAGE)
    posix_fadvise(index->mapped.fd, (off_t)index_offset_of(index, section),
                  (off_t)index->sections[section].size, POSIX_FADV_DONTNEED);
}

SameFile index_same_file(const Index *index) {
  SameFile path;
  snprintf(path.string, sizeof path.string, "/proc/self/fd/%d", index->mapped.fd);
  return path;
}
