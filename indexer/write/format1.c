#include "indexer/write/format1.h"

#include "indexer/base/bitset.h"
#include "indexer/format/person.h"
#include "indexer/format/store.h"

// The sections have fixed places in the footer. The stored ones follow Xapian's, in this order.
static const Section stored_sections[] = {
    SECTION_DICTIONARY,  SECTION_FRAMES,  SECTION_FRAMES_ENDS, SECTION_ROWS,
    SECTION_ROWS_ENDS,   SECTION_PEOPLE,  SECTION_PEOPLE_ENDS, SECTION_LABELS,
    SECTION_LABELS_ENDS, SECTION_VOLUMES, SECTION_DOC_VOLUMES, SECTION_STORED};

typedef struct {
  struct {
    uint64_t offset, size, checksum;
  } sections[37];
  uint32_t docs, other_counts[3];
  uint64_t checksum, version;
  char magic[8];
} OldFooter;

typedef struct {
  uint32_t labels[FIELD_SOURCE + 1 - FIELD_VENUE], venue;
  uint16_t year;
  uint8_t type, authority;
} OldVolume;

// Frames, rows, people and labels are laid out as they are today, so today's views can read them.
static bool find_sections(const Index *file, Index *view, Error *error) {
  OldFooter footer;
  if (file->footer.version != 1 || file->file.size < sizeof footer)
    return index_lost(file, "footer", error);
  size_t end = file->file.size - sizeof footer;
  memcpy(&footer, file->file.data + end, sizeof footer);
  if (footer.checksum != text_hash(text_head(BYTES_OF(footer), offsetof(OldFooter, checksum)), 0))
    return index_lost(file, "footer", error);
  for (size_t i = 0; i < COUNT(stored_sections); i++) {
    SectionEntry entry = {"", true, footer.sections[i + 1].offset, footer.sections[i + 1].size,
                          footer.sections[i + 1].checksum};
    if (entry.offset % SECTION_ALIGNMENT || entry.offset > end || entry.size > end - entry.offset)
      return index_lost(file, "table of sections", error);
    if (!index_verify_extent(file, &entry, error))
      return false;
    view->sections[stored_sections[i]] = (Text){file->file.data + entry.offset, entry.size};
  }
  view->counts.docs = footer.docs;
  index_attach(view);
  return (view->sections[SECTION_DOC_VOLUMES].size == footer.docs * sizeof(uint32_t) &&
          view->sections[SECTION_STORED].size == view->blocks * sizeof(uint64_t)) ||
         index_lost(file, "sizes of sections", error);
}

typedef struct {
  const Index *view;
  Store *frames;
  Record record;
} Reader;

static void *open_reader(const void *view) {
  Reader *reader = NEW(Reader, 1);
  *reader = (Reader){view, store_new(view)};
  return reader;
}

static void close_reader(void *context) {
  Reader *reader = context;
  store_free(reader->frames);
  record_free(&reader->record);
  free(reader);
}

// A text is the fields before FIELD_VENUE, each ended by 0xFF, and then the count of editors. A
// first byte of 0xFE stands for a field's usual start.
static const Record *read_record(void *context, uint32_t doc, Annotations *annotations,
                                 Error *error) {
  (void)annotations;
  Reader *reader = context;
  const Index *view = reader->view;
  Record *record = &reader->record;
  Text text;
  if (!store_read_text(reader->frames, doc, &text, error))
    return NULL;
  OldVolume volume;
  Text volumes = text_from(view->sections[SECTION_VOLUMES], view->doc_volumes[doc] * sizeof volume);
  take_into(&volumes, &volume, sizeof volume);
  record_clear(record);
  record->year = volume.year;
  record->type = MIN(volume.type, TYPE_OTHER);
  record->authority = volume.authority;
  for (size_t i = 0; i < COUNT(volume.labels); i++)
    record->fields[FIELD_VENUE + i] = list_key(&view->labels, volume.labels[i]);
  for (Field field = 0; field < FIELD_VENUE; field++) {
    Text value = text_split(&text, '\xFF');
    record->fields[field] =
        text_skip(&value, TEXT("\xFE")) ? field_with_usual_start(record, field, value) : value;
  }
  for (Text people = index_row(view, doc).people; people.size;)
    PUSH(record->people, person_read(view, take_person(&people), &record->arena));
  uint64_t editors = 0;
  text_to_number(text, &editors);
  record->author_count = record->people.count - MIN(editors, record->people.count);
  return record;
}

bool format1_add_records(const Index *file, Pending *pending, unsigned workers, Error *error) {
  Index view = {0};
  return find_sections(file, &view, error) &&
         pending_add_stored(pending,
                            &(StoredRecords){view.counts.docs, view.stored, open_reader,
                                             read_record, close_reader, &view},
                            workers, error) &&
         index_is_intact(file, error);
}
