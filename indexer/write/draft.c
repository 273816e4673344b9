#include "indexer/write/draft.h"

#include "indexer/base/parallel.h"

#include <sys/mman.h>

// The others are catalogs, or are made anew.
static const Section extended[] = {SECTION_DICTIONARY,    SECTION_ROWS,        SECTION_VOLUMES,
                                   SECTION_VOLUME_LABELS, SECTION_DOC_VOLUMES, SECTION_CITATIONS,
                                   SECTION_DIGESTS,       SECTION_MONTHS,      SECTION_WORD_COUNTS,
                                   SECTION_VOLUME_COUNTS, SECTION_DENSE_NAMES, SECTION_ODD_NAMES,
                                   SECTION_TRAITS};

// From the file rather than its mapping, or they would be in this process's memory twice.
static bool copy_flat_sections(Draft *draft, Error *error) {
  const Index *old = draft->old;
  for (size_t i = 0; i < COUNT(extended); i++) {
    size_t size = old->sections[extended[i]].size;
    Buffer *section = &draft->sections[extended[i]];
    RESERVE(*section, size + size / 4);
    if (!file_read_at(old->mapped.fd, buffer_extend(section, size), size,
                      index_offset_of(old, extended[i])))
      return FAIL(error, "cannot read %s: %m", old->path);
  }
  list_ends_load(&draft->frame_ends, &old->frames);
  list_ends_load(&draft->row_ends, &old->rows);
  draft->frames.size = old->frames.bytes.size;
  draft->view.inherited_frames = old->frames;
  return true;
}

static bool copy_old(Task *task) {
  Draft *draft = task->shared;
  const Index *old = draft->old;
  if (!task->number) {
    catalog_load(&draft->people, &old->people);
    return true;
  }
  catalog_load(&draft->labels, &old->labels);
  catalog_load(&draft->venues, &old->venues);
  catalog_load(&draft->words, &old->words);
  EACH (volume, old->volumes) {
    LabelledVolume labelled = {*volume};
    for (size_t i = 0; i < COUNT(volume_fields); i++)
      labelled.labels[i] = volume_label_id(old, volume, volume_fields[i]);
    catalog_add(&draft->volumes, BYTES_OF(labelled), NO_TEXT);
  }
  return copy_flat_sections(draft, task->error);
}

bool draft_start(Draft *draft, const Index *old, const char *scratch_directory, unsigned workers,
                 Error *error) {
  draft->old = old;
  for (size_t i = 0; i < COUNT(volume_fields); i++)
    buffer_add_byte(&draft->sections[SECTION_VOLUME_FIELDS], (int)volume_fields[i]);
  if (!spill_open(&draft->frames, scratch_directory, error))
    return false;
  if (!old)
    return true;
  draft->view.counts = old->counts;
  bool copied = parallel_run(2, workers, copy_old, draft, error);
  index_release_pages(old);
  return copied;
}

void draft_seal(Draft *draft) {
  Catalog *catalogs[] = {&draft->people, &draft->labels, &draft->venues, &draft->words};
  for (size_t i = 0; i < COUNT(catalogs); i++)
    catalog_seal(catalogs[i]);
  catalog_free(&draft->volumes);
}

static void unmap_frames(Draft *draft) {
  if (draft->mapped_frames.size)
    munmap((void *)draft->mapped_frames.data, draft->mapped_frames.size);
  draft->mapped_frames = NO_TEXT;
}

bool draft_map_frames(Draft *draft, Error *error) {
  unmap_frames(draft);
  size_t size = draft->frames.size;
  void *frames = size ? mmap(NULL, size, PROT_READ, MAP_SHARED, draft->frames.fd, 0) : NULL;
  if (frames == MAP_FAILED)
    return FAIL(error, "cannot map a scratch file into memory: %m");
  draft->mapped_frames = (Text){frames, size};
  draft_refresh(draft);
  return true;
}

static void view_list(Index *view, Section section, Text bytes, const ListEnds *list) {
  view->sections[section] = bytes;
  view->sections[section + 1] = BYTES_IN(list->ends);
  view->sections[section + 2] = BYTES_IN(list->wraps);
}

static void view_catalog(Index *view, Section section, const Catalog *catalog) {
  view_list(view, section, buffer_text(&catalog->bytes), &catalog->list);
}

void draft_refresh(Draft *draft) {
  Index *view = &draft->view;
  for (Section section = 0; section < SECTION_COUNT; section++)
    view->sections[section] = BYTES_IN(draft->sections[section]);
  view_list(view, SECTION_FRAMES, draft->mapped_frames, &draft->frame_ends);
  view_list(view, SECTION_ROWS, view->sections[SECTION_ROWS], &draft->row_ends);
  view_list(view, SECTION_GAPS, view->sections[SECTION_GAPS], &draft->gap_ends);
  view_catalog(view, SECTION_PEOPLE, &draft->people);
  view_catalog(view, SECTION_LABELS, &draft->labels);
  view_catalog(view, SECTION_VENUES, &draft->venues);
  view_catalog(view, SECTION_WORDS, &draft->words);
  index_attach(view);
}

void *draft_widen(Draft *draft, Section section, size_t size) {
  Buffer *buffer = &draft->sections[section];
  size_t added = size - buffer->count;
  memset(buffer_extend(buffer, added), 0, added);
  draft_refresh(draft);
  return buffer->items;
}

void draft_uncache_old(const Draft *draft, Section section) {
  if (draft->old)
    index_uncache(draft->old, section);
}

void draft_free(Draft *draft) {
  for (Section section = 0; section < SECTION_COUNT; section++)
    buffer_free(&draft->sections[section]);
  Catalog *catalogs[] = {&draft->people, &draft->labels, &draft->venues, &draft->words,
                         &draft->volumes};
  for (size_t i = 0; i < COUNT(catalogs); i++)
    catalog_free(catalogs[i]);
  list_ends_free(&draft->frame_ends);
  list_ends_free(&draft->row_ends);
  list_ends_free(&draft->gap_ends);
  EACH (growing, draft->gaps)
    buffer_free(&growing->gaps);
  free(draft->gaps.items);
  unmap_frames(draft);
  spill_close(&draft->frames);
  for (size_t i = 0; i < ID_TABLES; i++)
    free(draft->unlisted[i].items);
  free(draft->origins.items);
  acronym_counts_free(&draft->acronyms);
}
