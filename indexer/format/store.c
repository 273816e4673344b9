#include "indexer/format/store.h"

#include "indexer/base/bitset.h"
#include "indexer/base/pairs.h"
#include "indexer/format/identifiers.h"
#include "indexer/format/person.h"
#include "indexer/text/identifier.h"

#include <zstd.h>

// A record's text is its title and then, for each other field that is not its volume's, FIELD_MARK,
// which UTF-8 lacks, the field's tag and its value.
#define FIELD_MARK '\xFF'
enum { EDITORS_TAG = MAX_TAGS, HAS_USUAL_START = 0x80 };

struct Store {
  const Index *index;
  ZSTD_DCtx *zstd;
  size_t frames_read;
  Buffer frame, text;
  uint32_t frame_in_text; // + 1
  Ids candidates;
  Identifiers identifiers;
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

Text field_with_usual_start(Record *record, Field field, Text rest) {
  Text parts[2];
  usual_start(record, field, parts);
  Text start = arena_join(&record->arena, parts[0], parts[1]);
  return rest.size ? arena_join(&record->arena, start, rest) : start;
}

static void add_tagged(int tag, Text value, Buffer *out) {
  buffer_add_byte(out, FIELD_MARK);
  buffer_add_byte(out, tag);
  buffer_add(out, value);
}

static bool is_volume_field(Field field) {
  for (size_t i = 0; i < COUNT(volume_fields); i++)
    if (volume_fields[i] == field)
      return true;
  return false;
}

void store_frame_text(const Record *record, Buffer *out) {
  buffer_add(out, record->fields[FIELD_TITLE]);
  for (Field field = FIELD_TITLE + 1; field < FIELD_COUNT; field++) {
    Text value = record->fields[field], parts[2];
    if (!value.size || is_volume_field(field))
      continue;
    usual_start(record, field, parts);
    if (parts[0].size && text_starts(value, parts[0]) &&
        text_starts(text_from(value, parts[0].size), parts[1]))
      add_tagged((int)field | HAS_USUAL_START, text_from(value, parts[0].size + parts[1].size),
                 out);
    else
      add_tagged((int)field, value, out);
  }
  if (record->people.count > record->author_count)
    add_tagged(EDITORS_TAG,
               text_of_number(record->people.count - record->author_count, &(Digits){0}), out);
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
  free(store->candidates.items);
  free(store->identifiers.items);
  record_free(&store->record);
  free(store);
}

// Loading the dictionary copies it, which takes as long as reading this many frames without.
enum { FRAMES_BEFORE_LOADING = 32 };

static size_t decompress_frame(Store *store) {
  Text dictionary = store->index->sections[SECTION_DICTIONARY], frame = buffer_text(&store->frame);
  Buffer *text = &store->text;
  if (!store->zstd)
    store->zstd = must_exist(ZSTD_createDCtx());
  if (++store->frames_read < FRAMES_BEFORE_LOADING)
    return ZSTD_decompress_usingDict(store->zstd, text->items, text->capacity, frame.data,
                                     frame.size, dictionary.data, dictionary.size);
  if (store->frames_read == FRAMES_BEFORE_LOADING)
    ZSTD_DCtx_loadDictionary(store->zstd, dictionary.data, dictionary.size);
  return ZSTD_decompressDCtx(store->zstd, text->items, text->capacity, frame.data, frame.size);
}

static bool decompress(Store *store, uint32_t frame) {
  const uint32_t magic = ZSTD_MAGICNUMBER;
  store->frame.count = store->text.count = 0;
  buffer_add(&store->frame, BYTES_OF(magic));
  buffer_add(&store->frame, index_frame(store->index, frame));
  unsigned long long size = ZSTD_getFrameContentSize(store->frame.items, store->frame.count);
  if (size > (size_t)FRAME_DOCS * MAX_RECORD_BYTES)
    return false;
  RESERVE(store->text, size + 64); // The slack lets zstd take its fast paths.
  store->text.count = decompress_frame(store);
  return store->text.count == size;
}

bool store_read_frame(Store *store, uint32_t frame, Text *text, Error *error) {
  if (store->frame_in_text != frame + 1)
    store->frame_in_text = decompress(store, frame) ? frame + 1 : 0;
  *text = store->frame_in_text ? buffer_text(&store->text) : NO_TEXT;
  return store->frame_in_text || index_damaged(store->index, "a stored record", error);
}

bool store_read_text(Store *store, uint32_t doc, Text *text, Error *error) {
  Text frame;
  bool read = store_read_frame(store, doc / FRAME_DOCS, &frame, error);
  for (uint32_t i = 0; i <= doc % FRAME_DOCS; i++)
    *text = take_sized(&frame);
  return read;
}

bool store_read_title(Store *store, uint32_t doc, Text *title, Error *error) {
  Text text;
  bool read = store_read_text(store, doc, &text, error);
  *title = text_split(&text, FIELD_MARK);
  return read;
}

// Returns the count of editors. A field that a later release added is passed over.
static uint64_t read_fields(Record *record, Text text) {
  uint64_t editors = 0;
  record->fields[FIELD_TITLE] = text_split(&text, FIELD_MARK);
  while (text.size) {
    Text value = text_split(&text, FIELD_MARK);
    unsigned tag = (uint8_t)text_at(take_bytes(&value, 1), 0), field = tag % HAS_USUAL_START;
    if (field < FIELD_COUNT)
      record->fields[field] = tag == field ? value : field_with_usual_start(record, field, value);
    else if (field == EDITORS_TAG)
      text_to_number(value, &editors);
  }
  return editors;
}

const Record *store_read_stated(Store *store, uint32_t doc, Error *error) {
  const Index *index = store->index;
  Record *record = &store->record;
  Text text;
  if (!store_read_text(store, doc, &text, error))
    return NULL;
  record_clear(record);
  const Volume *volume = index_volume(index, doc);
  record->year = volume->year;
  record->type = volume_type(volume);
  record->authority = volume->authority;
  record->is_profile = volume->is_profile;
  for (size_t i = 0; i < COUNT(volume_fields); i++)
    record->fields[volume_fields[i]] = volume_label(index, volume, volume_fields[i]);
  uint64_t editors = read_fields(record, text);
  for (Text people = index_row(index, doc).people; people.size;)
    PUSH(record->people, person_read(index, take_person(&people), &record->arena));
  record->author_count = record->people.count - MIN(editors, record->people.count);
  return record;
}

const Record *store_read(Store *store, uint32_t doc, Error *error) {
  const Record *record = store_read_stated(store, doc, error);
  uint32_t citations = index_citations(store->index, doc);
  if (record && citations != NO_ID)
    store->record.fields[FIELD_CITATIONS] =
        arena_copy(&store->record.arena, text_of_number(citations, &(Digits){0}));
  return record;
}

// Its place among the doc's identifiers, or NO_ID.
static uint32_t place_of_identifier(Store *store, uint32_t doc, Identifier wanted) {
  Error ignored; // A damaged record is one that is not found.
  if (!store_read_stated(store, doc, &ignored))
    return NO_ID;
  record_identifiers(&store->record, &store->record.arena, &store->identifiers);
  EACH (identifier, store->identifiers)
    if (identifier_equal(*identifier, wanted))
      return (uint32_t)(identifier - store->identifiers.items);
  return NO_ID;
}

void store_find_all(Store *store, Field kind, Text value, const uint64_t *docs, Ids *found) {
  const Index *index = store->index;
  Identifier wanted = {kind, value};
  IdTable table = id_table_view(index->sections[identifier_section(kind)]);
  id_table_find(&table, identifier_hash(wanted), index->counts.docs, found);
  Pairs order = {0};
  EACH (doc, *found) {
    uint32_t place = bitset_has(docs, *doc) ? place_of_identifier(store, *doc, wanted) : NO_ID;
    // The top bit puts it behind those whose key it is.
    if (place != NO_ID)
      PUSH(order, (Pair){(uint64_t)(place > 0) << 63 | index->digests[*doc] >> 1, *doc});
  }
  pairs_sort(order.items, order.count);
  found->count = 0;
  EACH (pair, order)
    if (!found->count || LAST(*found) != pair->value)
      PUSH(*found, (uint32_t)pair->value);
  free(order.items);
}

uint32_t store_find(Store *store, Field kind, Text value, const uint64_t *docs) {
  store_find_all(store, kind, value, docs, &store->candidates);
  return store->candidates.count ? store->candidates.items[0] : NO_ID;
}

uint32_t store_find_profile(Store *store, Text person_id) {
  return store_find(store, FIELD_KEY, person_id, store->index->profiles);
}
