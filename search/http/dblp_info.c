#include "search/http/dblp_info.h"

#include "indexer/text/identifier.h"

// dblp lists editors as authors where there are no others, and a lone one without a list.
static void write_authors(DblpWriter *writer, const Record *record) {
  size_t count = record_credited_count(record);
  if (!count)
    return;
  dblp_open(writer, "authors", false);
  dblp_open_list(writer, "author", count);
  for (const Person *person = record->people.items; person < record->people.items + count;
       person++) {
    dblp_open(writer, "author", count > 1);
    dblp_attribute(writer, "@pid", dblp_pid(person->id));
    dblp_text(writer, person->name);
    dblp_close(writer);
  }
  dblp_close_list(writer, count);
  dblp_close(writer);
}

static bool stays_in_path(char c) {
  return is_alnum(c) || is_one_of(c, "/-_.:");
}

static void write_url(DblpWriter *writer, const Record *record, Text public_url) {
  Buffer url = {0};
  buffer_add(&url, public_url.size ? public_url : TEXT("https://dblp.org"));
  buffer_add(&url, TEXT("/rec/"));
  percent_encode(record->fields[FIELD_KEY], stays_in_path, &url);
  dblp_leaf(writer, "url",
            public_url.size || record->authority ? buffer_text(&url) : record->fields[FIELD_URL]);
  buffer_free(&url);
}

void dblp_write_publication(DblpWriter *writer, const Record *record, Text public_url) {
  static const Field details[] = {FIELD_VOLUME, FIELD_NUMBER, FIELD_PAGES, FIELD_PUBLISHER};
  write_authors(writer, record);
  dblp_leaf(writer, "title", record->fields[FIELD_TITLE]);
  dblp_leaf(writer, "venue",
            venue_without_part(
                record->fields[record->fields[FIELD_VENUE].size ? FIELD_VENUE : FIELD_SERIES]));
  for (size_t i = 0; i < COUNT(details); i++)
    dblp_leaf(writer, field_names[details[i]], record->fields[details[i]]);
  dblp_leaf(writer, "year", record_year_text(record, &(Digits){0}));
  dblp_leaf(writer, "type", text_of(dblp_type_names[record->type]));
  dblp_leaf(writer, "key", record->fields[FIELD_KEY]);
  dblp_leaf(writer, "doi", record->fields[FIELD_DOI]);
  dblp_leaf(writer, "ee", record->fields[FIELD_URL]);
  write_url(writer, record, public_url);
}

static void write_aliases(DblpWriter *writer, const Texts *aliases) {
  dblp_open(writer, "aliases", false);
  dblp_open_list(writer, "alias", aliases->count);
  EACH (alias, *aliases)
    dblp_leaf(writer, aliases->count > 1 && !writer->xml ? NULL : "alias", *alias);
  dblp_close_list(writer, aliases->count);
  dblp_close(writer);
}

static void write_notes(DblpWriter *writer, const Texts *affiliations) {
  dblp_open(writer, "notes", false);
  dblp_open_list(writer, "note", affiliations->count);
  EACH (affiliation, *affiliations) {
    dblp_open(writer, "note", affiliations->count > 1);
    dblp_attribute(writer, "@type", TEXT("affiliation"));
    dblp_text(writer, *affiliation);
    dblp_close(writer);
  }
  dblp_close_list(writer, affiliations->count);
  dblp_close(writer);
}

void dblp_write_author(DblpWriter *writer, const CountedValue *person,
                       const PersonSummary *profile) {
  dblp_leaf(writer, "author", profile->name.size ? profile->name : person->value);
  if (profile->aliases.count)
    write_aliases(writer, &profile->aliases);
  if (profile->affiliations.count)
    write_notes(writer, &profile->affiliations);
  dblp_leaf(writer, "url", is_web_url(person->id) ? person->id : NO_TEXT);
}

void dblp_write_venue(DblpWriter *writer, const CountedValue *venue) {
  Text stream = venue->id;
  Buffer text = {0};
  dblp_leaf(writer, "venue", venue->value);
  buffer_add(&text, text_after_last(stream, '/'));
  EACH (letter, text)
    *letter = to_upper(*letter);
  dblp_leaf(writer, "acronym", buffer_text(&text));
  dblp_leaf(writer, "type",
            venue->type == TYPE_INPROCEEDINGS || venue->type == TYPE_PROCEEDINGS
                ? TEXT("Conference or Workshop")
            : venue->type == TYPE_ARTICLE || venue->type == TYPE_INFORMAL ? TEXT("Journal")
                                                                          : TEXT("Series"));
  text.count = 0;
  if (stream.size)
    buffer_printf(&text, "https://dblp.org/db/%.*s/", TEXT_ARGS(stream));
  dblp_leaf(writer, "url", buffer_text(&text));
  buffer_free(&text);
}
