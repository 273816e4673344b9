#include "search/render/record_json.h"

#include "indexer/base/json.h"
#include "search/render/snippet.h"

static void write_people(Json *json, const char *name, const Person *people, size_t count) {
  if (!count)
    return;
  json_open(json, name, '[');
  for (size_t i = 0; i < count; i++) {
    json_open(json, NULL, '{');
    json_optional(json, "name", people[i].name);
    json_optional(json, "id", people[i].id);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void write_fields(Json *json, const Record *record, const Field *fields, size_t count) {
  for (size_t i = 0; i < count; i++)
    json_optional(json, field_names[fields[i]], record->fields[fields[i]]);
}

static void write_record(Json *json, const Record *record) {
  static const Field details[] = {FIELD_VOLUME,  FIELD_NUMBER,    FIELD_PAGES,  FIELD_DOI,
                                  FIELD_URL,     FIELD_PUBLISHER, FIELD_SCHOOL, FIELD_SERIES,
                                  FIELD_ISBN,    FIELD_PART_OF,   FIELD_STREAM, FIELD_TOC,
                                  FIELD_ABSTRACT};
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
  if (record->fields[FIELD_KEYWORDS].size) {
    json_open(json, "keywords", '[');
    for (Text keywords = record->fields[FIELD_KEYWORDS]; keywords.size;)
      json_text(json, NULL, text_split(&keywords, '\n'));
    json_close(json, ']');
  }
}

void record_write_json(const Record *record, Buffer *out) {
  Json json = {.out = out};
  json_open(&json, NULL, '{');
  write_record(&json, record);
  json_close(&json, '}');
}

static void write_marked(Json *json, const char *name, Matches *matches, Text text, Scope scope,
                         Buffer *html) {
  html->count = 0;
  snippet_mark(matches, text, scope, &html_markup, html);
  if (text.size || !name)
    json_text(json, name, buffer_text(html));
}

static void write_highlights(Json *json, Matches *matches, const Record *record, Buffer *html) {
  json_open(json, "highlights", '{');
  write_marked(json, "title", matches, record->fields[FIELD_TITLE], SCOPE_TITLE, html);
  for (size_t i = 0; i < record->people.count; i++) {
    if (!i || i == record->author_count)
      json_open(json, i < record->author_count ? "authors" : "editors", '[');
    write_marked(json, NULL, matches, record->people.items[i].name, SCOPE_NAME, html);
    if (i + 1 == record->author_count || i + 1 == record->people.count)
      json_close(json, ']');
  }
  write_marked(json, "venue", matches, record->fields[FIELD_VENUE], SCOPE_VENUE, html);
  html->count = 0;
  snippet_passage(matches, record, &html_markup, html);
  json_optional(json, "passage", buffer_text(html));
  json_close(json, '}');
}

static void write_hit(Json *json, Matches *matches, const Record *record, float score,
                      bool highlights) {
  const Text dash = TEXT(" — ");
  Buffer html = {0};
  RESERVE(html, 512);
  json_open(json, NULL, '{');
  write_record(json, record);
  json_decimal(json, "score", score);
  snippet_mark(matches, record->fields[FIELD_TITLE], SCOPE_TITLE, &html_markup, &html);
  buffer_add(&html, dash);
  if (!snippet_passage(matches, record, &html_markup, &html))
    html.count -= dash.size;
  json_text(json, "snippet", buffer_text(&html));
  if (highlights)
    write_highlights(json, matches, record, &html);
  json_close(json, '}');
  buffer_free(&html);
}

void counted_write_json(Json *json, Text value, uint32_t count) {
  json_open(json, NULL, '{');
  json_text(json, "value", value);
  json_number(json, "count", count);
  json_close(json, '}');
}

static void write_facets(Json *json, const CountedValues *facets, unsigned wanted) {
  json_open(json, "facets", '{');
  for (Facet facet = 0; facet < FACET_COUNT; facet++) {
    if (!(wanted & 1U << facet))
      continue;
    json_open(json, facet_names[facet], '[');
    EACH (value, facets[facet].values)
      counted_write_json(json, value->value, value->count);
    json_close(json, ']');
  }
  json_close(json, '}');
}

bool reply_write_json(Searcher *searcher, const SearchRequest *request, const SearchReply *reply,
                      bool highlights, Buffer *out, Error *error) {
  Json json = {.out = out};
  json_open(&json, NULL, '{');
  json_text(&json, "query", request->query);
  json_text(&json, "match", text_of(match_names[reply->match]));
  json_optional(&json, "corrected", reply->corrected);
  json_number(&json, "total", reply->total);
  json_decimal(&json, "took_ms", reply->seconds * 1000);
  json_open(&json, "hits", '[');
  EACH (hit, reply->hits) {
    const Record *record = searcher_read(searcher, hit->doc, error);
    if (!record)
      return false;
    write_hit(&json, reply->matches, record, hit->score, highlights);
  }
  json_close(&json, ']');
  if (request->facets)
    write_facets(&json, reply->facets, request->facets);
  json_close(&json, '}');
  return true;
}
