#include "search/render/record_json.h"

#include "indexer/text/identifier.h"

static void write_details(Json *json, const Person *person) {
  for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
    if (detail != DETAIL_ORGANIZATION)
      json_optional(json, detail_names[detail], person_detail(person, detail));
    else if (person_detail(person, detail).size)
      json_flag(json, detail_names[detail], true);
}

static void write_people(Json *json, const char *name, const Person *people, size_t count) {
  if (!count)
    return;
  json_open(json, name, '[');
  for (size_t i = 0; i < count; i++) {
    json_open(json, NULL, '{');
    json_optional(json, "name", people[i].name);
    json_optional(json, "id", people[i].id);
    if (people[i].details.size)
      write_details(json, &people[i]);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void write_fields(Json *json, const Record *record, const Field *fields, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (record->fields[fields[i]].size)
      json_text(json, field_names[fields[i]], record->fields[fields[i]]);
}

static void lines_write_json(Json *json, const char *name, Text lines) {
  if (!lines.size)
    return;
  json_open(json, name, '[');
  while (lines.size)
    json_text(json, NULL, text_split(&lines, '\n'));
  json_close(json, ']');
}

// Whether a record is dblp's mostly shows in its IRI.
static bool needs_dblp_mark(const Record *record) {
  if (!record->authority || text_starts(record->fields[FIELD_IRI], TEXT(DBLP_RECORDS)))
    return false;
  Arena arena = {0};
  bool shows = dblp_key_in_url(record->fields[FIELD_IRI], &arena).size;
  arena_free(&arena);
  return !shows;
}

void record_write_members(Json *json, const Record *record) {
  static const Field details[] = {FIELD_VOLUME, FIELD_NUMBER,       FIELD_PAGES,   FIELD_DOI,
                                  FIELD_URL,    FIELD_PUBLISHER,    FIELD_SCHOOL,  FIELD_SERIES,
                                  FIELD_ISBN,   FIELD_PART_OF,      FIELD_STREAM,  FIELD_TOC,
                                  FIELD_ARXIV,  FIELD_CITATION_KEY, FIELD_ABSTRACT};
  static const Field lists[] = {FIELD_KEYWORDS, FIELD_DOIS, FIELD_STREAMS, FIELD_URLS,
                                FIELD_SOURCES};
  write_fields(json, record, (Field[]){FIELD_KEY, FIELD_IRI}, 2);
  json_text(json, "type", text_of(type_names[record->type]));
  json_text(json, "title", record->fields[FIELD_TITLE]);
  write_people(json, "authors", record->people.items, record->author_count);
  if (record->people.count)
    write_people(json, "editors", record->people.items + record->author_count,
                 record->people.count - record->author_count);
  write_fields(json, record, (Field[]){FIELD_SOURCE, FIELD_VENUE}, 2);
  if (record->year)
    json_number(json, "year", record->year);
  if (record_month(record))
    json_number(json, "month", record_month(record));
  write_fields(json, record, details, COUNT(details));
  for (size_t i = 0; i < COUNT(lists); i++)
    if (record->fields[lists[i]].size)
      lines_write_json(json, field_names[lists[i]], record->fields[lists[i]]);
  if (record->fields[FIELD_CITATIONS].size && record_citations(record) != NO_ID)
    json_number(json, "citations", record_citations(record));
  if (needs_dblp_mark(record))
    json_flag(json, "dblp", true);
}

void record_write_json(Json *json, const char *name, const Record *record) {
  json_open(json, name, '{');
  record_write_members(json, record);
  json_close(json, '}');
}
