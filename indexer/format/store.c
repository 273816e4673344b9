#include "indexer/format/store.h"

#include "indexer/base/bitset.h"
#include "indexer/format/person.h"
#include "indexer/text/identifier.h"

#include <zstd.h>

// A record's text is the fields below FIELD_VENUE and a count of editors, each ended by FIELD_END;
// the last ends are left out. UTF-8 has neither byte.
#define FIELD_END "\xFF"
#define USUAL_START "\xFE"

struct Store {
  const Index *index;
  ZSTD_DCtx *zstd;
  Buffer frame, text;
  uint32_t frame_in_text; // + 1
  Ids found;
  Record record;
};

// What a field usually starts with, in two parts. It comes from earlier fields or the volume.
static void usual_start(const Record *record, Field field, Text parts[2]) {
  parts[0] = parts[1] = NO_TEXT;
  if (field == FIELD_KEY) {
    parts[0] = record->fields[FIELD_STREAM];
    parts[1] = TEXT("/");
  } else if (field == FIELD_URL || field == FIELD_IRI) {
    parts[0] = field == FIELD_URL ? TEXT(DOI_RESOLVER) : TEXT(DBLP_RECORDS);
    parts[1] = record->fields[field == FIELD_URL ? FIELD_DOI : FIELD_KEY];
  }
}

void store_frame_text(const Record *record, Buffer *out) {
  size_t end = out->count;
  for (Field field = 0; field < FIELD_VENUE; field++) {
    Text value = record->fields[field], parts[2];
    usual_start(record, field, parts);
    if (parts[0].size && text_starts(value, parts[0]) &&
        text_starts(text_from(value, parts[0].size), parts[1])) {
      buffer_add(out, TEXT(USUAL_START));
      value = text_from(value, parts[0].size + parts[1].size);
    }
    buffer_add(out, value);
    if (record->fields[field].size)
      end = out->count;
    buffer_add(out, TEXT(FIELD_END));
  }
  if (record->people.count > record->author_count)
    buffer_printf(out, "%zu", record->people.count - record->author_count);
  else
    out->count = end;
}

Store *store_new(const Index *index) {
  Store *store = NEW(Store, 1);
  store->index = index;
  return store;
}

void store_free(Store *store) {
  if (!store)
    return;
  ZSTD_freeDCtx(store->zstd);
  buffer_free(&store->frame);
  buffer_free(&store->text);
  free(store->found.items);
  record_free(&store->record);
  free(store);
}

static bool decompress(Store *store, uint32_t frame) {
  if (!store->zstd) {
    Text dictionary = store->index->sections[SECTION_DICTIONARY];
    store->zstd = must_exist(ZSTD_createDCtx());
    ZSTD_DCtx_loadDictionary(store->zstd, dictionary.data, dictionary.size);
  }
  const uint32_t magic = ZSTD_MAGICNUMBER;
  store->frame.count = store->text.count = 0;
  buffer_add(&store->frame, BYTES_OF(magic));
  buffer_add(&store->frame, list_at(&store->index->frames, frame));
  unsigned long long size = ZSTD_getFrameContentSize(store->frame.items, store->frame.count);
  if (size > (size_t)FRAME_DOCS * MAX_RECORD_BYTES)
    return false;
  RESERVE(store->text, size + 64); // The slack lets zstd take its fast paths.
  store->text.count = ZSTD_decompressDCtx(store->zstd, store->text.items, store->text.capacity,
                                          store->frame.items, store->frame.count);
  return store->text.count == size;
}

bool store_read_frame(Store *store, uint32_t frame, Text *text, Error *error) {
  if (store->frame_in_text != frame + 1)
    store->frame_in_text = decompress(store, frame) ? frame + 1 : 0;
  *text = store->frame_in_text ? buffer_text(&store->text) : NO_TEXT;
  return store->frame_in_text || index_damaged(store->index, "a stored record", error);
}

const Record *store_read(Store *store, uint32_t doc, Error *error) {
  const Index *index = store->index;
  Record *record = &store->record;
  Text frame, rest = NO_TEXT;
  if (!store_read_frame(store, doc / FRAME_DOCS, &frame, error))
    return NULL;
  for (uint32_t i = 0; i <= doc % FRAME_DOCS; i++)
    rest = take_sized(&frame);
  record_clear(record);
  const Volume *volume = index_volume(index, doc);
  record->year = volume->year;
  record->type = volume_type(volume);
  record->authority = volume->authority;
  for (Field field = FIELD_VENUE; field <= FIELD_SOURCE; field++)
    record->fields[field] = volume_label(index, volume, field);

  for (Field field = 0; field < FIELD_VENUE && rest.size; field++) {
    Text value = text_split(&rest, *FIELD_END), parts[2];
    if (text_at(value, 0) == *USUAL_START) {
      usual_start(record, field, parts);
      Text start = arena_join(&record->arena, parts[0], parts[1]);
      value = value.size > 1 ? arena_join(&record->arena, start, text_from(value, 1)) : start;
    }
    record->fields[field] = value;
  }
  for (Text people = index_row(index, doc).people; people.size;) {
    uint32_t person = take_person(&people);
    PUSH(record->people,
         (Person){person_name(index, person), person_id(index, person, &record->arena)});
  }
  uint64_t editors = 0;
  text_to_number(rest, &editors);
  record->author_count = record->people.count - MIN(editors, record->people.count);
  return record;
}

uint32_t store_find(Store *store, Field field, Text value, const uint64_t *docs) {
  const Index *index = store->index;
  bool doi = field == FIELD_DOI;
  id_table_find(doi ? &index->by_doi : &index->by_key, doi ? doi_hash(value) : text_hash(value, 0),
                index->counts.docs, &store->found);
  uint32_t best = NO_ID;
  EACH (doc, store->found) {
    Error ignored; // A damaged record is one that is not found.
    const Record *record = bitset_has(docs, *doc) ? store_read(store, *doc, &ignored) : NULL;
    if (record && (doi ? text_equal_caseless : text_equal)(record->fields[field], value) &&
        (best == NO_ID || index->digests[*doc] < index->digests[best]))
      best = *doc;
  }
  return best;
}
