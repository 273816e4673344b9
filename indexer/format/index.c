#include "indexer/format/index.h"

#include "indexer/base/bitset.h"
#include "indexer/base/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static const void *start_of(const Index *index, Section section) {
  return index->sections[section].data;
}

static List list_in(const Index *index, Section section) {
  return (List){index->sections[section], start_of(index, section + 1),
                (uint32_t)(index->sections[section + 1].size / sizeof(uint32_t))};
}

void index_attach(Index *index) {
#define ATTACH(array, section)                                                                     \
  (index->array.items = start_of(index, section),                                                  \
   index->array.count = index->sections[section].size / sizeof *index->array.items)
  ATTACH(run_ends, SECTION_RUN_ENDS);
  ATTACH(volumes, SECTION_VOLUMES);
  ATTACH(keys, SECTION_KEYS);
  ATTACH(key_slots, SECTION_KEY_SLOTS);
  ATTACH(dense_names, SECTION_DENSE_NAMES);
  ATTACH(gap_lists, SECTION_GAP_LISTS);
  ATTACH(summaries, SECTION_SUMMARIES);
  ATTACH(prolific, SECTION_PROLIFIC);
#undef ATTACH
  index->blocks = bitset_blocks(index->counts.docs);
  index->frames = list_in(index, SECTION_FRAMES);
  index->rows = list_in(index, SECTION_ROWS);
  index->people = list_in(index, SECTION_PEOPLE);
  index->labels = list_in(index, SECTION_LABELS);
  index->venues = list_in(index, SECTION_VENUES);
  index->words = list_in(index, SECTION_WORDS);
  index->stored = start_of(index, SECTION_STORED);
  index->visible = start_of(index, SECTION_VISIBLE);
  index->odd_names = start_of(index, SECTION_ODD_NAMES);
  index->doc_volumes = start_of(index, SECTION_DOC_VOLUMES);
  index->digests = start_of(index, SECTION_DIGESTS);
  index->priors = start_of(index, SECTION_PRIORS);
  index->volume_counts = start_of(index, SECTION_VOLUME_COUNTS);
  index->word_counts = start_of(index, SECTION_WORD_COUNTS);
  index->dense_sets = start_of(index, SECTION_DENSE_SETS);
  index->by_key = id_table_view(index->sections[SECTION_BY_KEY]);
  index->by_doi = id_table_view(index->sections[SECTION_BY_DOI]);
  index->by_title = id_table_view(index->sections[SECTION_BY_TITLE]);
  index->by_person_id = id_table_view(index->sections[SECTION_BY_PERSON_ID]);
}

static bool sizes_agree(const Index *index) {
  size_t docs = index->counts.docs, set = index->blocks * sizeof(uint64_t);
  const Text *sections = index->sections;
  return docs <= MAX_DOCS && index->frames.count == (docs + FRAME_DOCS - 1) / FRAME_DOCS &&
         index->rows.count == docs && sections[SECTION_STORED].size == set &&
         sections[SECTION_ODD_NAMES].size == set && sections[SECTION_VISIBLE].size == set &&
         !(docs % 64 && index->visible[docs / 64] >> docs % 64) &&
         sections[SECTION_DOC_VOLUMES].size == docs * sizeof(uint32_t) &&
         sections[SECTION_DIGESTS].size == docs * sizeof(uint64_t) &&
         sections[SECTION_PRIORS].size == docs * sizeof(uint16_t) &&
         (index->volumes.count || !docs) &&
         sections[SECTION_VOLUME_COUNTS].size == index->volumes.count * sizeof(uint32_t) &&
         sections[SECTION_WORD_COUNTS].size == index->words.count * sizeof(WordCount) &&
         sections[SECTION_DENSE_SETS].size == index->dense_names.count * set;
}

bool index_damaged(const Index *index, const char *part, Error *error) {
  return FAIL(
      error,
      "%s is damaged (%s); try `pubdex index --rebuild`, or delete it and index your dumps again",
      index->path ? index->path : "the index", part);
}

uint64_t footer_checksum(const Footer *footer) {
  return text_hash((Text){(const char *)footer, offsetof(Footer, checksum)}, 0);
}

static bool read_footer(Index *index, Error *error) {
  Text file = index->file;
  uint64_t version = 0;
  if (!text_drop(&file, TEXT(FORMAT_MAGIC)) || file.size < sizeof version)
    return FAIL(error,
                "%s is not a pubdex index, or its end is damaged or cut off; choose another file "
                "with --index, or remove this one",
                index->path);
  memcpy(&version, text_end(file) - sizeof version, sizeof version);
  if (version > FORMAT_VERSION)
    return FAIL(
        error,
        "%s has format version %lu, which is newer than this pubdex's version %d; upgrade pubdex",
        index->path, version, FORMAT_VERSION);
  Footer *footer = &index->footer;
  if (version != FORMAT_VERSION || index->file.size < sizeof *footer)
    return index_damaged(index, "footer", error);
  size_t end = index->file.size - sizeof *footer, offset = 0;
  memcpy(footer, index->file.data + end, sizeof *footer);
  if (footer->checksum != footer_checksum(footer))
    return index_damaged(index, "footer", error);
  for (Section section = 0; section < SECTION_COUNT; section++) {
    Extent extent = footer->sections[section];
    if (extent.offset != offset || extent.size > end ||
        (offset += section_padded(extent.size)) > end)
      return index_damaged(index, "table of sections", error);
    index->sections[section] = (Text){index->file.data + extent.offset, extent.size};
  }
  index->counts = footer->counts;
  index_attach(index);
  return (offset == end && sizes_agree(index)) || index_damaged(index, "sizes of sections", error);
}

static bool map_file(Index *index, Error *error) {
  struct stat status;
  if (index->fd < 0 && errno == ENOENT)
    return FAIL(error,
                "there is no index at %s; build one with `pubdex index dblp.nt.gz`, or name "
                "another with --index",
                index->path);
  if (index->fd < 0 || fstat(index->fd, &status))
    return FAIL(error, "cannot open %s: %m", index->path);
  if (!S_ISREG(status.st_mode) || !status.st_size)
    return true; // It has no footer, which is the better message.
  void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, index->fd, 0);
  if (bytes == MAP_FAILED)
    return FAIL(error, "cannot map %s into memory: %m", index->path);
  index->file = (Text){bytes, (size_t)status.st_size};
  return true;
}

Index *index_open(const char *path, Error *error) {
  Index *index = NEW(Index, 1);
  index->path = must_exist(strdup(path));
  index->fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (map_file(index, error) && read_footer(index, error))
    return index;
  index_close(index);
  return NULL;
}

void index_close(Index *index) {
  if (!index)
    return;
  if (index->file.size)
    munmap((void *)index->file.data, index->file.size);
  if (index->fd >= 0)
    close(index->fd);
  free(index->path);
  free(index);
}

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

bool index_verify_section(const Index *index, Section section, Error *error) {
  Extent extent = index->footer.sections[section];
  uint64_t checksum;
  if (!extent_checksum(index->fd, extent.offset, section_padded(extent.size), &checksum))
    return FAIL(error, "cannot read %s: %m", index->path);
  if (checksum == extent.checksum)
    return true;
  if (section_is_derived(section))
    return index_damaged(index, "a checksum differs", error);
  return FAIL(error,
              "%s is damaged (a checksum of the stored records differs); restore a copy, or delete "
              "it and index your dumps again",
              index->path);
}

bool index_verify(const Index *index, Error *error) {
  for (Section section = 0; section < SECTION_COUNT; section++)
    if (!index_verify_section(index, section, error))
      return false;
  return true;
}

void index_release_pages(const Index *index) {
  madvise((void *)index->file.data, index->file.size, MADV_DONTNEED);
}

SameFile index_same_file(const Index *index) {
  SameFile path;
  snprintf(path.string, sizeof path.string, "/proc/self/fd/%d", index->fd);
  return path;
}

static int compare_names(const void *a, const void *b) {
  return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

const uint64_t *index_dense_set(const Index *index, uint64_t name) {
  const uint64_t *names = index->dense_names.items;
  const uint64_t *found = index->dense_names.count ? bsearch(&name, names, index->dense_names.count,
                                                             sizeof name, compare_names)
                                                   : NULL;
  return found ? index->dense_sets + (size_t)(found - names) * index->blocks : NULL;
}
