// CSL-JSON, as Zotero and pandoc write it. `note`, `annote` and `custom` are private, and not read.
#include "indexer/read/fields.h"
#include "indexer/read/json/values.h"
#include "indexer/text/dates.h"
#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"

// The names with "journal-" and "proceedings" are Crossref's, in its CSL.
static const struct {
  const char *name;
  RecordType type;
} types[] = {
    {"article-journal", TYPE_ARTICLE},
    {"article-magazine", TYPE_ARTICLE},
    {"article-newspaper", TYPE_ARTICLE},
    {"review", TYPE_ARTICLE},
    {"review-book", TYPE_ARTICLE},
    {"journal-article", TYPE_ARTICLE},
    {"paper-conference", TYPE_INPROCEEDINGS},
    {"proceedings-article", TYPE_INPROCEEDINGS},
    {"proceedings", TYPE_PROCEEDINGS},
    {"book", TYPE_BOOK},
    {"monograph", TYPE_BOOK},
    {"chapter", TYPE_INCOLLECTION},
    {"book-chapter", TYPE_INCOLLECTION},
    {"thesis", TYPE_PHDTHESIS},
    {"entry", TYPE_REFERENCE},
    {"entry-dictionary", TYPE_REFERENCE},
    {"entry-encyclopedia", TYPE_REFERENCE},
    {"article", TYPE_INFORMAL},
    {"manuscript", TYPE_INFORMAL},
    {"posted-content", TYPE_INFORMAL},
    {"dataset", TYPE_DATA},
    {"report", TYPE_REPORT},
};

static Text plain(json_object *object, const char *name, Record *record) {
  return join_lines(json_member_text(object, name), &record->arena);
}

// CSL's rich text is a few HTML tags.
static Text rich(json_object *object, const char *name, Record *record) {
  return title_clean(json_member_text(object, name), &record->arena);
}

// "van" and "Gogh" have a space between them; "d'" and "Alembert" do not.
static Text with_particle(Text particle, Text name, Record *record) {
  bool joined = is_one_of(text_last(particle), "'-") || text_ends(particle, TEXT("’"));
  return arena_join_with(&record->arena, particle, joined ? "" : " ", name);
}

static void add_person(json_object *name, Record *record) {
  size_t count = record->people.count;
  Text whole = join_lines(json_value_text(name), &record->arena),
       literal = rich(name, "literal", record);
  Text family = with_particle(plain(name, "non-dropping-particle", record),
                              rich(name, "family", record), record);
  family = with_particle(plain(name, "dropping-particle", record), family, record);
  Text given = rich(name, "given", record);
  if (whole.size)
    PUSH(record->people, (Person){whole, NO_TEXT, NO_TEXT});
  else if (given.size || family.size)
    record_add_name(record, given, family, plain(name, "suffix", record));
  else if (!text_equal(literal, TEXT("others"))) // from BibTeX, through pandoc
    record_add_organization(record, literal.size ? literal : rich(name, "name", record));
  if (record->people.count > count)
    person_add_detail(&LAST(record->people), DETAIL_ORCID,
                      orcid_parse(json_member_text(name, "ORCID"), &record->arena), &record->arena);
}

static void add_people(json_object *item, const char *role, Record *record) {
  json_object *list = json_object_object_get(item, role);
  for (size_t i = 0; i < json_list_size(list); i++)
    add_person(json_list_at(list, i), record);
}

static void set_date(json_object *date, Record *record) {
  json_object *parts = json_list_at(json_object_object_get(date, "date-parts"), 0);
  record->fields[FIELD_MONTH] = month_parse(json_value_text(json_list_at(parts, 1)));
  const Text spellings[] = {json_value_text(parts), json_member_text(date, "raw"),
                            json_member_text(date, "literal"), json_value_text(date)};
  for (size_t i = 0; i < COUNT(spellings) && !record->year; i++)
    record_set_date(record, spellings[i]);
}

static void set_details(json_object *item, Record *record) {
  static const struct {
    Field field;
    const char *variable;
  } variables[] = {{FIELD_TITLE, "title"},         {FIELD_VENUE, "container-title"},
                   {FIELD_VENUE, "event-title"},   {FIELD_VENUE, "event"},
                   {FIELD_VENUE, "volume-title"},  {FIELD_SERIES, "collection-title"},
                   {FIELD_VOLUME, "volume"},       {FIELD_NUMBER, "issue"},
                   {FIELD_NUMBER, "number"},       {FIELD_NUMBER, "collection-number"},
                   {FIELD_PUBLISHER, "publisher"}, {FIELD_ISBN, "ISBN"},
                   {FIELD_ABSTRACT, "abstract"}};
  Text *fields = record->fields;
  for (size_t i = 0; i < COUNT(variables); i++)
    if (!fields[variables[i].field].size)
      fields[variables[i].field] = rich(item, variables[i].variable, record);
  if (record->type == TYPE_PHDTHESIS) {
    fields[FIELD_SCHOOL] = fields[FIELD_PUBLISHER];
    fields[FIELD_PUBLISHER] = NO_TEXT;
  }
  record_set_pages(record, plain(item, "page", record));
  set_date(json_object_object_get(item, "issued"), record);
  Buffer keywords = {0};
  keywords_add(&keywords, plain(item, "keyword", record));
  record_take_lines(record, FIELD_KEYWORDS, &keywords);
}

static void set_identifiers(json_object *item, Record *record) {
  Text *fields = record->fields;
  Text id = plain(item, "id", record), key = plain(item, "citation-key", record),
       url = plain(item, "URL", record);
  if (is_web_url(id)) // as from Zotero
    fields[FIELD_IRI] = id;
  else
    record_set_citation_key(record, id);
  if (key.size)
    record_set_citation_key(record, key);
  fields[FIELD_DOI] = doi_stated(plain(item, "DOI", record), &record->arena);
  fields[FIELD_URL] = public_address(url, &record->arena);
  // Zotero has a preprint's "arXiv:1412.6980" as its number.
  Text number = fields[FIELD_NUMBER];
  if (text_equal_caseless(plain(item, "archive", record), TEXT("arXiv")))
    fields[FIELD_ARXIV] = arxiv_parse(plain(item, "archive_location", record), &record->arena);
  if (text_skip(&number, TEXT("arXiv:")) && arxiv_parse(number, &record->arena).size) {
    fields[FIELD_ARXIV] = arxiv_parse(number, &record->arena);
    fields[FIELD_NUMBER] = NO_TEXT;
  }
}

void csl_item_record(json_object *item, Record *record) {
  Text type = json_member_text(item, "type");
  for (size_t i = 0; i < COUNT(types) && record->type == TYPE_OTHER; i++)
    if (text_equal_caseless(type, text_of(types[i].name)))
      record->type = types[i].type;
  add_people(item, "author", record);
  record->author_count = record->people.count;
  add_people(item, "editor", record);
  set_details(item, record);
  set_identifiers(item, record);
  record_refine_type(record, json_member_text(item, "genre"));
}
