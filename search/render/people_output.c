#include "search/render/people_output.h"

#include "indexer/base/figure.h"
#include "indexer/text/identifier.h"
#include "search/render/citing.h"
#include "search/render/reference.h"
#include "search/render/reply_json.h"

enum { VALUES_IN_BRIEF = 5 };

static void write_texts(const Terminal *terminal, Text label, const Texts *texts, Buffer *out) {
  Buffer line = {0};
  EACH (text, *texts)
    line_add_part(&line, "; ", "", *text);
  terminal_end_paragraph(terminal, label, &line, STYLE_PLAIN, out);
  buffer_free(&line);
}

static void write_counted(const Terminal *terminal, Text label, const CountedValues *counted,
                          size_t most, Buffer *out) {
  Buffer line = {0};
  line_add_counted(&line, counted, most);
  terminal_end_paragraph(terminal, label, &line, STYLE_PLAIN, out);
  buffer_free(&line);
}

static void write_identity(const Terminal *terminal, const PersonSummary *person, Buffer *line,
                           Buffer *out) {
  buffer_add_printable(line, person->name);
  terminal_end_paragraph(terminal, NO_TEXT, line, STYLE_BOLD, out);
  write_texts(terminal, TEXT("  Also as:     "), &person->aliases, out);
  buffer_add_printable(line, person_short_id(person->id));
  terminal_end_paragraph(
      terminal, dblp_pid(person->id).size ? TEXT("  PID:         ") : TEXT("  IRI:         "), line,
      STYLE_PLAIN, out);
  buffer_add_printable(line, person->orcid);
  terminal_end_paragraph(terminal, TEXT("  ORCID:       "), line, STYLE_PLAIN, out);
  write_texts(terminal, TEXT("  Affiliation: "), &person->affiliations, out);
  if (is_web_url(person->home_page))
    terminal_add_link(line, person->home_page);
  terminal_end_paragraph(terminal, TEXT("  Home page:   "), line, STYLE_PLAIN, out);
}

static void write_person(const Terminal *terminal, const PersonSummary *person, size_t most,
                         Buffer *out) {
  Buffer line = {0};
  write_identity(terminal, person, &line, out);
  buffer_printf(&line, "%s", grouped(person->records.count).string);
  size_t years = person->years.values.count;
  if (years)
    line_add_part(&line, ", ", years > 1 ? "from " : "in ", person->years.values.items->value);
  if (years > 1)
    line_add_part(&line, " ", "to ", LAST(person->years.values).value);
  terminal_end_paragraph(terminal, TEXT("  Records:     "), &line, STYLE_PLAIN, out);
  if (most == SIZE_MAX)
    write_counted(terminal, TEXT("  Years:       "), &person->years, most, out);
  write_counted(terminal, TEXT("  Venues:      "), &person->venues, most, out);
  write_counted(terminal, TEXT("  Coauthors:   "), &person->coauthors, most, out);
  buffer_free(&line);
}

void people_write_text(const Terminal *terminal, const People *people, Buffer *out) {
  bool several = people->total > 1;
  EACH (person, people->list) {
    write_person(terminal, person, several ? VALUES_IN_BRIEF : SIZE_MAX, out);
    buffer_add(out, several ? TEXT("\n") : NO_TEXT);
  }
  Buffer line = {0};
  if (people->total > people->list.count)
    buffer_printf(&line, "%zu of ", people->list.count);
  if (several)
    buffer_printf(&line, "%s people. Give a PID or a whole name to see one in full.",
                  grouped(people->total).string);
  terminal_end_paragraph(terminal, NO_TEXT, &line, STYLE_FAINT, out);
  buffer_free(&line);
}

static void write_person_json(Json *json, const PersonSummary *person, size_t most_coauthors) {
  json_open(json, NULL, '{');
  json_text(json, "name", person->name);
  json_optional(json, "id", person->id);
  json_optional(json, "pid", dblp_pid(person->id));
  texts_write_json(json, "aliases", &person->aliases);
  json_optional(json, "orcid", person->orcid);
  texts_write_json(json, "affiliations", &person->affiliations);
  json_optional(json, "url", person->home_page);
  json_number(json, "records", person->records.count);
  counted_write_json(json, "years", &person->years);
  counted_write_json(json, "venues", &person->venues);
  json_number(json, "coauthor_count", person->coauthors.total);
  json_open(json, "coauthors", '[');
  for (size_t i = 0; i < MIN(person->coauthors.values.count, most_coauthors); i++) {
    const CountedValue *coauthor = &person->coauthors.values.items[i];
    json_open(json, NULL, '{');
    json_text(json, "name", coauthor->value);
    json_optional(json, "id", coauthor->id);
    json_number(json, "count", coauthor->count);
    json_close(json, '}');
  }
  json_close(json, ']');
  json_close(json, '}');
}

void people_write_json(Text query, const People *people, size_t most_coauthors, Buffer *out) {
  Json json = {.out = out};
  json_open(&json, NULL, '{');
  json_text(&json, "query", query);
  json_number(&json, "total", people->total);
  json_open(&json, "people", '[');
  EACH (person, people->list)
    write_person_json(&json, person, most_coauthors);
  json_close(&json, ']');
  json_close(&json, '}');
}
