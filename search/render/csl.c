#include "search/render/csl.h"

#include "indexer/base/json.h"
#include "search/render/bibtex.h"
#include "search/render/citing.h"

static const char *const item_types[TYPE_COUNT] = {
    "article-journal",    "paper-conference", "book",    "book",    "chapter",  "thesis", "thesis",
    "entry-encyclopedia", "article",          "dataset", "article", "document", "report"};

static void write_name(Json *json, const Person *person) {
  CitedName name = cited_name(person);
  json_open(json, NULL, '{');
  if (name.given.size) {
    json_text(json, "family", name.family);
    json_text(json, "given", name.given);
    json_optional(json, "suffix", name.suffix);
  } else {
    json_text(json, "literal", name.whole);
  }
  json_close(json, '}');
}

static void write_names(Json *json, const char *role, const Record *record, size_t first,
                        size_t end) {
  if (first == end)
    return;
  json_open(json, role, '[');
  for (size_t i = first; i < end; i++)
    if (record->people.items[i].name.size)
      write_name(json, &record->people.items[i]);
  json_close(json, ']');
}

static void write_date(Json *json, const Record *record) {
  if (!record->year)
    return;
  json_open(json, "issued", '{');
  json_open(json, "date-parts", '[');
  json_open(json, NULL, '[');
  json_number(json, NULL, record->year);
  if (record_month(record))
    json_number(json, NULL, record_month(record));
  json_close(json, ']');
  json_close(json, ']');
  json_close(json, '}');
}

static void write_details(Json *json, const Record *record) {
  static const char *const genres[TYPE_COUNT] = {
      [TYPE_PHDTHESIS] = "PhD thesis", [TYPE_MASTERSTHESIS] = "Master's thesis"};
  static const char *const variables[FIELD_COUNT] = {[FIELD_VENUE] = "container-title",
                                                     [FIELD_SERIES] = "collection-title",
                                                     [FIELD_VOLUME] = "volume",
                                                     [FIELD_PAGES] = "page",
                                                     [FIELD_DOI] = "DOI",
                                                     [FIELD_URL] = "URL",
                                                     [FIELD_ISBN] = "ISBN",
                                                     [FIELD_ABSTRACT] = "abstract",
                                                     [FIELD_ARXIV] = "archive_location"};
  const Text *fields = record->fields;
  for (Field field = 0; field < FIELD_COUNT; field++)
    if (variables[field])
      json_optional(json, variables[field], fields[field]);
  json_optional(json, "archive", fields[FIELD_ARXIV].size ? TEXT("arXiv") : NO_TEXT);
  json_optional(json, record->type == TYPE_REPORT ? "number" : "issue", fields[FIELD_NUMBER]);
  json_optional(json, "genre", text_of(genres[record->type]));
  // The publisher of a thesis is its school.
  bool by_school = genres[record->type] ? fields[FIELD_SCHOOL].size : !fields[FIELD_PUBLISHER].size;
  json_optional(json, "publisher", fields[by_school ? FIELD_SCHOOL : FIELD_PUBLISHER]);
}

void csl_write(const Record *record, Buffer *out) {
  Json json = {.out = out};
  Buffer text = {0};
  bibtex_citation_key(record, &text);
  json_open(&json, NULL, '{');
  json_text(&json, "id", buffer_text(&text));
  if (!text_equal(buffer_text(&text), record->fields[FIELD_CITATION_KEY]))
    json_optional(&json, "citation-key", record->fields[FIELD_CITATION_KEY]);
  json_text(&json, "type", text_of(item_types[record->type]));
  json_text(&json, "title", title_without_stop(record->fields[FIELD_TITLE]));
  write_names(&json, "author", record, 0, record->author_count);
  write_names(&json, "editor", record, record->author_count, record->people.count);
  write_date(&json, record);
  write_details(&json, record);
  text.count = 0;
  keywords_join(record, &text);
  json_optional(&json, "keyword", buffer_text(&text));
  json_close(&json, '}');
  buffer_free(&text);
}
