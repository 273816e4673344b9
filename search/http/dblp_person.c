#include "search/http/dblp_person.h"

#include "indexer/text/identifier.h"
#include "search/http/dblp_api.h"
#include "search/http/dblp_info.h"

static void write_optional(DblpWriter *writer, const char *attribute, Text value) {
  if (value.size)
    dblp_attribute(writer, attribute, value);
}

static void write_name(DblpWriter *writer, const char *element, Text name, Text id, Text orcid) {
  dblp_open(writer, element, false);
  write_optional(writer, "@orcid", orcid);
  write_optional(writer, "@pid", dblp_pid(id));
  dblp_text(writer, name);
  dblp_close(writer);
}

static void write_profile(DblpWriter *writer, const PersonSummary *person, Arena *arena) {
  dblp_open(writer, "person", false);
  dblp_attribute(writer, "@key", arena_join(arena, TEXT("homepages/"), dblp_pid(person->id)));
  write_name(writer, "author", person->name, person->id, NO_TEXT);
  EACH (alias, person->aliases)
    write_name(writer, "author", *alias, person->id, NO_TEXT);
  EACH (affiliation, person->affiliations)
    dblp_labelled(writer, "note", "@type", TEXT("affiliation"), *affiliation);
  dblp_leaf(writer, "url", person->home_page);
  if (person->orcid.size)
    dblp_leaf(writer, "url", arena_join(arena, TEXT("https://orcid.org/"), person->orcid));
  dblp_close(writer);
}

static void write_links(DblpWriter *writer, const Record *record, Arena *arena) {
  const Text *fields = record->fields;
  Text main_doi = doi_stated(fields[FIELD_URL], arena);
  dblp_leaf(writer, "ee", fields[FIELD_URL]);
  for (Text dois = record_dois(record); dois.size;) {
    Text doi = text_split(&dois, '\n');
    dblp_leaf(writer, "ee", text_equal_caseless(doi, main_doi) ? NO_TEXT : doi_url(doi, arena));
  }
  for (Text urls = fields[FIELD_URLS]; urls.size;)
    dblp_leaf(writer, "ee", text_split(&urls, '\n'));
  dblp_leaf(writer, "crossref", fields[FIELD_PART_OF]);
  if (!fields[FIELD_TOC].size)
    return;
  Buffer url = {0};
  buffer_printf(&url, "db/%.*s.html#%.*s", TEXT_ARGS(fields[FIELD_TOC]),
                TEXT_ARGS(text_after_last(fields[FIELD_KEY], '/')));
  dblp_leaf(writer, "url", buffer_text(&url));
  buffer_free(&url);
}

static void write_record(DblpWriter *writer, const Record *record, Arena *arena) {
  // dblp has no element for the other types, and tells them by an attribute.
  static const struct {
    const char *element, *publtype;
  } stand_ins[TYPE_COUNT] = {[TYPE_REFERENCE] = {"incollection", "encyclopedia"},
                             [TYPE_INFORMAL] = {"article", "informal"},
                             [TYPE_WITHDRAWN] = {"article", "withdrawn"},
                             [TYPE_OTHER] = {"article", "informal"},
                             [TYPE_REPORT] = {"article", "informal"}};
  static const Field details[] = {FIELD_PAGES,     FIELD_VOLUME, FIELD_NUMBER, FIELD_SERIES,
                                  FIELD_PUBLISHER, FIELD_SCHOOL, FIELD_ISBN};
  const char *element = stand_ins[record->type].element;
  element = element ? element : type_names[record->type];
  dblp_open(writer, "r", false);
  dblp_open(writer, element, false);
  dblp_attribute(writer, "@key", record->fields[FIELD_KEY]);
  write_optional(writer, "@publtype", text_of(stand_ins[record->type].publtype));
  for (size_t i = 0; i < record->people.count; i++) {
    const Person *person = &record->people.items[i];
    write_name(writer, i < record->author_count ? "author" : "editor", person->name, person->id,
               person_detail(person, DETAIL_ORCID));
  }
  dblp_leaf(writer, "title", record->fields[FIELD_TITLE]);
  dblp_leaf(writer, "year", record_year_text(record, &(Digits){0}));
  dblp_leaf(writer, strcmp(element, "article") ? "booktitle" : "journal",
            record->fields[FIELD_VENUE]);
  for (size_t i = 0; i < COUNT(details); i++)
    dblp_leaf(writer, field_names[details[i]], record->fields[details[i]]);
  write_links(writer, record, arena);
  dblp_close(writer);
  dblp_close(writer);
}

static void write_coauthors(DblpWriter *writer, const CountedValues *coauthors) {
  dblp_open(writer, "coauthors", false);
  dblp_count(writer, "@n", coauthors->total);
  EACH (coauthor, coauthors->values) {
    dblp_open(writer, "co", false);
    write_name(writer, "na", coauthor->value, coauthor->id, NO_TEXT);
    dblp_close(writer);
  }
  dblp_close(writer);
}

static bool write_xml(Exchange *exchange, const PersonSummary *person) {
  DblpWriter writer;
  Arena arena = {0};
  exchange->content_type = XML_TYPE;
  dblp_writer_start(&writer, true, &exchange->body);
  dblp_open(&writer, "dblpperson", false);
  dblp_attribute(&writer, "@name", person->name);
  dblp_attribute(&writer, "@pid", dblp_pid(person->id));
  dblp_count(&writer, "@n", person->records.count);
  write_profile(&writer, person, &arena);
  bool good = true;
  EACH (hit, person->records) {
    const Record *record = good ? exchange_read(exchange, hit->doc) : NULL;
    if ((good = record))
      write_record(&writer, record, &arena);
  }
  write_coauthors(&writer, &person->coauthors);
  dblp_writer_finish(&writer);
  arena_free(&arena);
  return good;
}

bool dblp_person(Exchange *exchange) {
  Text pid = text_from(exchange->path, TEXT("/pid/").size);
  bool as_xml = text_drop(&pid, TEXT(".xml"));
  if (!as_xml && !text_drop(&pid, TEXT(".bib")))
    return REFUSE(exchange, MHD_HTTP_NOT_FOUND, "ask for /pid/ID.xml or /pid/ID.bib");
  Listing listing;
  People people = {0};
  bool good = dblp_bibtex_listing(exchange, DBLP_STANDARD, &listing) &&
              exchange_find_people(exchange, &(PersonQuery){BY_ID, pid}, &people) &&
              (as_xml ? write_xml(exchange, people.list.items)
                      : exchange_list(exchange, &listing, &people.list.items->records));
  people_free(&people);
  return good;
}
