#include "search/render/reply_json.h"

#include "search/render/snippet.h"

#include <time.h>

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
  record_write_members(json, record);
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

void counted_write_json(Json *json, const char *name, const CountedValues *values) {
  json_open(json, name, '[');
  EACH (value, values->values) {
    json_open(json, NULL, '{');
    json_text(json, "value", value->value);
    json_number(json, "count", value->count);
    json_optional(json, "id", value->id);
    json_close(json, '}');
  }
  json_close(json, ']');
}

static void write_facets(Json *json, const CountedValues *facets, unsigned wanted) {
  json_open(json, "facets", '{');
  for (Facet facet = 0; facet < FACET_COUNT; facet++)
    if (wanted & 1U << facet)
      counted_write_json(json, facet_names[facet], &facets[facet]);
  json_close(json, '}');
}

void texts_write_json(Json *json, const char *name, const Texts *texts) {
  if (!texts->count)
    return;
  json_open(json, name, '[');
  EACH (text, *texts)
    json_text(json, NULL, *text);
  json_close(json, ']');
}

static void write_outcome(Json *json, const SearchReply *reply) {
  json_text(json, "match", text_of(match_names[reply->match]));
  json_optional(json, "corrected", reply->corrected);
  texts_write_json(json, "expanded", &reply->expanded);
  texts_write_json(json, "hints", &reply->hints);
  json_number(json, "total", reply->total);
  if (reply->full_matches)
    json_number(json, "full_matches", reply->full_matches);
  if (!reply->total && reply->unnarrowed_total) {
    json_open(json, "unnarrowed", '{');
    json_text(json, "match", text_of(match_names[reply->unnarrowed_match]));
    json_number(json, "total", reply->unnarrowed_total);
    json_close(json, '}');
  }
}

bool reply_write_json(Searcher *searcher, const SearchRequest *request, const SearchReply *reply,
                      bool highlights, Buffer *out, Error *error) {
  Json json = {.out = out};
  const Record *record;
  json_open(&json, NULL, '{');
  json_text(&json, "query", request->query);
  write_outcome(&json, reply);
  if (reply->cited != NO_ID) {
    if (!(record = searcher_read(searcher, reply->cited, error)))
      return false;
    json_text(&json, "cited", record->fields[FIELD_KEY]);
  }
  json_decimal(&json, "took_ms", reply->seconds * 1000);
  json_open(&json, "hits", '[');
  EACH (hit, reply->hits) {
    if (!(record = searcher_read(searcher, hit->doc, error)))
      return false;
    write_hit(&json, reply->matches, record, hit->score, highlights);
  }
  json_close(&json, ']');
  if (request->facets)
    write_facets(&json, reply->facets, request->facets);
  json_close(&json, '}');
  return true;
}

void updated_write_json(Json *json, const PubdexInfo *info) {
  char text[32];
  struct tm parts = {0};
  gmtime_r(&(time_t){(time_t)info->updated}, &parts);
  json_text(json, "updated", (Text){text, strftime(text, sizeof text, "%FT%TZ", &parts)});
}
