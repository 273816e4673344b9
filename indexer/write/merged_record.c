#include "indexer/write/merged_record.h"

// The details of a reference stay the best twin's alone, since another may have them wrong.
static const Field filled[] = {FIELD_ABSTRACT, FIELD_KEYWORDS,  FIELD_DOI,         FIELD_ARXIV,
                               FIELD_URL,      FIELD_CITATIONS, FIELD_CITATION_KEY};

static void add_lines(MergedRecord *merged, Field field, Text lines) {
  Catalog *listed = &merged->lines[field];
  while (lines.size) {
    Text line = text_split(&lines, '\n');
    Buffer key = {0};
    (field == FIELD_DOIS ? buffer_add_lowercase : buffer_add)(&key, line);
    if (line.size && catalog_find(listed, buffer_text(&key)) == NO_ID)
      catalog_add(listed, buffer_text(&key), line);
    buffer_free(&key);
  }
}

static void add_shared_lines(MergedRecord *merged, const Record *twin) {
  const Text *fields = twin->fields;
  add_lines(merged, FIELD_SOURCES, fields[FIELD_SOURCE]);
  add_lines(merged, FIELD_SOURCES, fields[FIELD_SOURCES]);
  add_lines(merged, FIELD_DOIS, record_dois(twin));
  add_lines(merged, FIELD_URLS, fields[FIELD_URLS]);
}

void merged_record_start(MergedRecord *merged, const Record *best) {
  for (Field field = 0; field < FIELD_COUNT; field++)
    catalog_free(&merged->lines[field]);
  merged->packed.count = 0;
  record_pack(best, &merged->packed);
  record_unpack(&merged->record, buffer_text(&merged->packed));
  add_shared_lines(merged, best);
}

static void add_if_it_differs(MergedRecord *merged, Field list, const Record *twin, Field field) {
  if (!text_equal(twin->fields[field], merged->record.fields[field]))
    add_lines(merged, list, twin->fields[field]);
}

void merged_record_add(MergedRecord *merged, const Record *twin) {
  static const Field searched[] = {FIELD_TITLE, FIELD_VENUE, FIELD_ABSTRACT, FIELD_KEYWORDS},
                     keys[] = {FIELD_KEY, FIELD_CITATION_KEY, FIELD_IRI};
  Record *record = &merged->record;
  for (size_t i = 0; i < COUNT(filled); i++)
    if (!record->fields[filled[i]].size)
      record->fields[filled[i]] = arena_copy(&record->arena, twin->fields[filled[i]]);
  add_shared_lines(merged, twin);
  add_if_it_differs(merged, FIELD_URLS, twin, FIELD_URL);
  for (size_t i = 0; i < COUNT(keys); i++)
    add_if_it_differs(merged, FIELD_TWIN_KEYS, twin, keys[i]);
  for (size_t i = 0; i < COUNT(searched); i++)
    add_if_it_differs(merged, FIELD_TWIN_TEXT, twin, searched[i]);
  for (size_t i = 0; i < twin->people.count; i++)
    if (i >= record->people.count ||
        !text_equal(twin->people.items[i].name, record->people.items[i].name))
      add_lines(merged, FIELD_TWIN_TEXT, name_without_number(twin->people.items[i].name));
}

const Record *merged_record_finish(MergedRecord *merged) {
  Buffer joined = {0};
  for (Field field = 0; field < FIELD_COUNT; field++) {
    List lines = catalog_list(&merged->lines[field]);
    if (lines.count < (field == FIELD_DOIS || field == FIELD_SOURCES ? 2 : 1))
      continue;
    joined.count = 0;
    for (uint32_t i = 0; i < lines.count; i++) {
      buffer_add(&joined, i ? TEXT("\n") : NO_TEXT);
      buffer_add(&joined, list_payload(&lines, i));
    }
    merged->record.fields[field] = arena_copy(&merged->record.arena, buffer_text(&joined));
  }
  buffer_free(&joined);
  return &merged->record;
}

void merged_record_free(MergedRecord *merged) {
  for (Field field = 0; field < FIELD_COUNT; field++)
    catalog_free(&merged->lines[field]);
  buffer_free(&merged->packed);
  record_free(&merged->record);
}
