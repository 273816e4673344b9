#include "search/render/csl.h"

#include "indexer/base/json.h"
#include "search/render/bibtex.h"

static const char *const item_types[TYPE_COUNT] = {
    "article-journal",    "paper-conference", "book",    "book",    "chapter",  "thesis", "thesis",
    "entry-encyclopedia", "article",          "dataset", "article", "document", "report"};

static Text last_word(Text *name) {
  Text word = text_after_last(*name, ' ');
  *name = text_trim(text_head(*name, name->size - word.size));
  return word;
}

// The family name is the last word with the lower-case particles before it: "auf der Heide".
static void write_name(Json *json, Text name) {
  static const char *const suffixes[] = {"Jr.", "Sr.", "II", "III", "IV"};
  Text given = name, family = last_word(&given), suffix = NO_TEXT;
  if (given.size && text_choice(family, suffixes, COUNT(suffixes)) >= 0) {
    suffix = family;
    family = last_word(&given);
  }
  for (Text rest = given, word; (word = last_word(&rest)).size && rest.size &&
                                is_letter(*word.data) && !is_upper(*word.data);
       given = rest)
    family = text_between(word.data, text_end(family));
  json_open(json, NULL, '{');
  if (given.size && !text_count(name, ',')) {
    json_text(json, "family", family);
    json_text(json, "given", given);
    json_optional(json, "suffix", suffix);
  } else {
    json_text(json, "literal", name);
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
      write_name(json, name_without_number(record->people.items[i].name));
  json_close(json, ']');
}

void csl_write(const Record *record, Buffer *out) {
  static const char *const variables[FIELD_COUNT] = {[FIELD_VENUE] = "container-title",
                                                     [FIELD_SERIES] = "collection-title",
                                                     [FIELD_VOLUME] = "volume",
                                                     [FIELD_NUMBER] = "issue",
                                                     [FIELD_PAGES] = "page",
                                                     [FIELD_DOI] = "DOI",
                                                     [FIELD_URL] = "URL",
                                                     [FIELD_ISBN] = "ISBN",
                                                     [FIELD_ABSTRACT] = "abstract"};
  Json json = {.out = out};
  Buffer key = {0};
  bibtex_citation_key(record, &key);
  json_open(&json, NULL, '{');
  json_text(&json, "id", buffer_text(&key));
  json_text(&json, "type", text_of(item_types[record->type]));
  json_text(&json, "title", title_without_stop(record->fields[FIELD_TITLE]));
  write_names(&json, "author", record, 0, record->author_count);
  write_names(&json, "editor", record, record->author_count, record->people.count);
  if (record->year) {
    json_open(&json, "issued", '{');
    json_open(&json, "date-parts", '[');
    json_open(&json, NULL, '[');
    json_number(&json, NULL, record->year);
    if (record_month(record))
      json_number(&json, NULL, record_month(record));
    json_close(&json, ']');
    json_close(&json, ']');
    json_close(&json, '}');
  }
  for (Field field = 0; field < FIELD_COUNT; field++)
    if (variables[field])
      json_optional(&json, variables[field], record->fields[field]);
  json_optional(
      &json, "publisher",
      record->fields[record->fields[FIELD_PUBLISHER].size ? FIELD_PUBLISHER : FIELD_SCHOOL]);
  json_close(&json, '}');
  buffer_free(&key);
}
