#include "indexer/write/old_index.h"

#include "indexer/base/bitset.h"
#include "indexer/format/store.h"
#include "indexer/write/append.h"
#include "indexer/write/derive.h"
#include "indexer/write/format1.h"

#include <errno.h>
#include <unistd.h>

static bool convert(OldIndex *old, const OldIndexOptions *options, Error *error) {
  Pending pending = {0};
  bool converted =
      spill_open(&pending.spill, options->scratch_directory, error) &&
      format1_add_records(old->file, &pending, options->workers, error) &&
      draft_start(&old->converted, NULL, options->scratch_directory, options->workers, error) &&
      append_records(&old->converted, &pending, options->workers, options->progress, error);
  pending_close(&pending);
  index_release_pages(old->file);
  if (!converted)
    return false;
  draft_seal(&old->converted);
  derive_id_tables(&old->converted, options->workers);
  const Index *view = &old->converted.view;
  uint64_t *stored = draft_widen(&old->converted, SECTION_STORED, view->blocks * sizeof *stored);
  for (uint32_t doc = 0; doc < view->counts.docs; doc++)
    bitset_add(stored, doc);
  old->converted.view.counts.records = view->counts.docs;
  old->index = view;
  return true;
}

static bool verify(OldIndex *old, const OldIndexOptions *options, Error *error) {
  const Index *file = old->index = old->file;
  if (file->stores_more)
    return FAIL(error,
                "a later pubdex wrote %s, with data that this one would lose; upgrade pubdex",
                file->path);
  if (!options->needs_derived)
    return index_verify_stored(file, error);
  return index_verify(file, error) &&
         (index_derived_sizes_agree(file) || index_damaged(file, "sizes of sections", error));
}

bool old_index_open(OldIndex *old, const OldIndexOptions *options, Error *error) {
  if (options->may_be_missing && access(options->path, F_OK) && errno == ENOENT)
    return true;
  old->file = index_open_unverified(options->path, error);
  if (!old->file ||
      !(old->file->footer.version < FORMAT_VERSION ? convert : verify)(old, options, error))
    return false;
  doc_origins_read(old->index, &old->origins);
  Text fingerprints = old->index->sections[SECTION_FINGERPRINTS];
  RESERVE(old->fingerprints, fingerprints.size + fingerprints.size / 4);
  buffer_add(&old->fingerprints, fingerprints);
  return true;
}

void old_index_close(OldIndex *old) {
  index_close(old->file);
  draft_free(&old->converted);
  free(old->origins.items);
  buffer_free(&old->fingerprints);
  *old = (OldIndex){0};
}

bool old_index_is_current(const OldIndex *old) {
  Text fields = old->file->sections[SECTION_VOLUME_FIELDS];
  bool current = fields.size == COUNT(volume_fields);
  for (size_t i = 0; current && i < fields.size; i++)
    current = (Field)fields.data[i] == volume_fields[i];
  for (Section section = 0; section < SECTION_COUNT; section++)
    current &= old->file->sections[section].data != NULL;
  return current;
}

Annotations old_index_annotations(const OldIndex *old, uint32_t doc) {
  return (Annotations){old->origins.items[doc], index_filed_citations(old->index, doc),
                       fingerprint_at(buffer_text(&old->fingerprints), doc)};
}

typedef struct {
  const OldIndex *old;
  Store *store;
} Reader;

static void *open_reader(const void *context) {
  const OldIndex *old = context;
  Reader *reader = NEW(Reader, 1);
  *reader = (Reader){old, store_new(old->index)};
  return reader;
}

static const Record *read_record(void *context, uint32_t doc, Annotations *annotations,
                                 Error *error) {
  Reader *reader = context;
  *annotations = old_index_annotations(reader->old, doc);
  return store_read_stated(reader->store, doc, error);
}

static void close_reader(void *reader) {
  store_free(((Reader *)reader)->store);
  free(reader);
}

bool old_index_copy_records(const OldIndex *old, const uint64_t *docs, Pending *pending,
                            unsigned workers, Error *error) {
  return pending_add_stored(
      pending,
      &(StoredRecords){old->index->counts.docs, docs, open_reader, read_record, close_reader, old},
      workers, error);
}
