#include "indexer/write/draft.h"

#include "indexer/base/parallel.h"

#include <sys/mman.h>

// The others are catalogs, or are made anew.
static const Section extended[] = {SECTION_DICTIONARY,  SECTION_FRAME_ENDS,    SECTION_ROWS,
                                   SECTION_ROW_ENDS,    SECTION_VOLUMES,       SECTION_DOC_VOLUMES,
                                   SECTION_DIGESTS,     SECTION_PRIORS,        SECTION_RUN_ENDS,
                                   SECTION_WORD_COUNTS, SECTION_VOLUME_COUNTS, SECTION_DENSE_NAMES,
                                   SECTION_ODD_NAMES};

static bool copy_flat_sections(Draft *draft, Error *error) {
  const Index *old = draft->old;
  for (size_t i = 0; i < COUNT(extended); i++) {
    Extent extent = old->footer.sections[extended[i]];
    Buffer *section = &draft->sections[extended[i]];
    RESERVE(*section, extent.size + extent.size / 4);
    if (!file_read_at(old->fd, buffer_extend(section, extent.size), extent.size, extent.offset))
      return FAIL(error, "cannot read %s: %m", old->path);
  }
  Extent frames = old->footer.sections[SECTION_FRAMES];
  draft->frames.size = frames.size;
  return file_copy(draft->frames.fd, 0, old->fd, frames.offset, frames.size) ||
         FAIL(error, "cannot write a scratch file in %s: %m", draft->frames.directory);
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
  EACH (volume, old->volumes)
    catalog_add(&draft->volumes, BYTES_OF(*volume), NO_TEXT);
  return copy_flat_sections(draft, task->error);
}

bool draft_start(Draft *draft, const Index *old, const char *scratch_directory, unsigned workers,
                 Error *error) {
  draft->old = old;
  if (!spill_open(&draft->frames, scratch_directory, error))
    return false;
  if (!old)
    return true;
  draft->view.counts = old->counts;
  bool copied = parallel_run(2, workers, copy_old, draft, error);
  index_release_pages(old);
  return copied;
}

bool draft_seal(Draft *draft, Error *error) {
  Catalog *catalogs[] = {&draft->people, &draft->labels, &draft->venues, &draft->words};
  for (size_t i = 0; i < COUNT(catalogs); i++)
    catalog_seal(catalogs[i]);
  catalog_free(&draft->volumes);
  size_t size = draft->frames.size;
  void *frames = size ? mmap(NULL, size, PROT_READ, MAP_SHARED, draft->frames.fd, 0) : NULL;
  if (frames == MAP_FAILED)
    return FAIL(error, "cannot map a scratch file into memory: %m");
  draft->mapped_frames = (Text){frames, size};
  draft_refresh(draft);
  return true;
}

static void view_catalog(Index *view, Section section, const Catalog *catalog) {
  view->sections[section] = buffer_text(&catalog->bytes);
  view->sections[section + 1] = BYTES_IN(catalog->ends);
}

void draft_refresh(Draft *draft) {
  Index *view = &draft->view;
  for (Section section = 0; section < SECTION_COUNT; section++)
    view->sections[section] = BYTES_IN(draft->sections[section]);
  view->sections[SECTION_FRAMES] = draft->mapped_frames;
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

void draft_free(Draft *draft) {
  for (Section section = 0; section < SECTION_COUNT; section++)
    buffer_free(&draft->sections[section]);
  Catalog *catalogs[] = {&draft->people, &draft->labels, &draft->venues, &draft->words,
                         &draft->volumes};
  for (size_t i = 0; i < COUNT(catalogs); i++)
    catalog_free(catalogs[i]);
  if (draft->mapped_frames.size)
    munmap((void *)draft->mapped_frames.data, draft->mapped_frames.size);
  spill_close(&draft->frames);
  free(draft->by_key.items);
  free(draft->by_doi.items);
  free(draft->by_title.items);
  free(draft->by_person_id.items);
}
