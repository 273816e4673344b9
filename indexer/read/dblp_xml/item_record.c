#include "indexer/read/dblp_xml/item_record.h"

#include "indexer/read/fields.h"
#include "indexer/text/dates.h"
#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"

static Text text_in(const DblpElement *element, Record *record) {
  return join_lines(element->text, &record->arena);
}

static void add_people(const DblpItem *item, DblpTag role, Record *record) {
  EACH (element, item->elements) {
    if (element->tag != role)
      continue;
    Person person = {text_in(element, record), NO_TEXT, NO_TEXT};
    if (element->pid.size)
      person.id = arena_join(&record->arena, TEXT(DBLP_PEOPLE), element->pid);
    if (element->orcid.size)
      person_add_detail(&person, DETAIL_ORCID, orcid_parse(element->orcid, &record->arena),
                        &record->arena);
    if (person.name.size)
      PUSH(record->people, person);
  }
}

// dblp lists a person's pages at these sites beside the home page.
static bool is_catalogue_page(Text url) {
  static const char *const sites[] = {
      "orcid.org/",         "scholar.google.",   "wikidata.org/",
      "wikipedia.org/",     "dl.acm.org/",       "ieeexplore.ieee.org/",
      "d-nb.info/",         "id.loc.gov/",       "viaf.org/",
      "isni.org/",          "zbmath.org/",       "mathscinet.ams.org/",
      "mathgenealogy.org/", "scopus.com/",       "researcherid.com/",
      "webofscience.com/",  "researchgate.net/", "linkedin.com/",
      "twitter.com/",       "openreview.net/",   "semanticscholar.org/",
      "/github.com/"};
  for (size_t i = 0; i < COUNT(sites); i++)
    if (text_contains(url, text_of(sites[i])))
      return true;
  return false;
}

static bool make_profile(const DblpItem *item, Record *record) {
  Text pid = item->key, *fields = record->fields;
  add_people(item, TAG_AUTHOR, record);
  if (!text_skip(&pid, TEXT("homepages/")) || !record->people.count)
    return false;
  record->is_profile = true;
  record->author_count = record->people.count;
  fields[FIELD_IRI] = arena_join(&record->arena, TEXT(DBLP_PEOPLE), pid);
  fields[FIELD_TITLE] = record->people.items->name;
  EACH (person, record->people)
    person->id = fields[FIELD_IRI];
  Buffer affiliations = {0};
  EACH (element, item->elements) {
    Text text = text_in(element, record);
    if (element->tag == TAG_NOTE && text_equal(element->type, TEXT("affiliation")))
      lines_add(&affiliations, text);
    if (element->tag != TAG_URL || text_equal(element->type, TEXT("deprecated")))
      continue;
    if (text_contains(text, TEXT("orcid.org/")) && !record->people.items->details.size)
      person_add_detail(record->people.items, DETAIL_ORCID, orcid_parse(text, &record->arena),
                        &record->arena);
    if (!fields[FIELD_URL].size && is_web_url(text) && !is_catalogue_page(text))
      fields[FIELD_URL] = text;
  }
  record_take_lines(record, FIELD_AFFILIATIONS, &affiliations);
  return true;
}

// A publtype has any number of words. Earlier rows win, as in the mapping of dblp's RDF.
static RecordType type_of(const DblpItem *item) {
  static const struct {
    const char *word;
    RecordType type;
  } publtypes[] = {{"withdrawn", TYPE_WITHDRAWN},
                   {"informal", TYPE_INFORMAL},
                   {"data", TYPE_DATA},
                   {"software", TYPE_DATA},
                   {"encyclopedia", TYPE_REFERENCE}};
  for (size_t i = 0; item->publtype.size && i < COUNT(publtypes); i++)
    if (text_contains(item->publtype, text_of(publtypes[i].word)))
      return publtypes[i].type;
  int type = text_choice(item->tag, type_names, TYPE_COUNT);
  return type < 0 ? TYPE_OTHER : (RecordType)type;
}

// "conf/cgo/cgo2003" from "db/conf/cgo/cgo2003.html#Krintz03".
static Text toc_in(Text url) {
  url = text_split(&url, '#');
  text_drop(&url, TEXT(".html"));
  return text_skip(&url, TEXT("db/")) ? url : NO_TEXT;
}

static void set_once(Record *record, Field field, Text text) {
  if (!record->fields[field].size)
    record->fields[field] = text;
}

static void set_fields(const DblpItem *item, Record *record) {
  static const Field plain[TAG_COUNT] = {
      [TAG_PAGES] = FIELD_PAGES,         [TAG_BOOKTITLE] = FIELD_VENUE,
      [TAG_JOURNAL] = FIELD_VENUE,       [TAG_CROSSREF] = FIELD_PART_OF,
      [TAG_VOLUME] = FIELD_VOLUME,       [TAG_NUMBER] = FIELD_NUMBER,
      [TAG_PUBLISHER] = FIELD_PUBLISHER, [TAG_SCHOOL] = FIELD_SCHOOL,
      [TAG_SERIES] = FIELD_SERIES,       [TAG_ISBN] = FIELD_ISBN};
  Buffer urls = {0}, streams = {0};
  EACH (element, item->elements) {
    if (element->tag == TAG_AUTHOR || element->tag == TAG_EDITOR)
      continue;
    Text text = text_in(element, record);
    if (plain[element->tag]) {
      set_once(record, plain[element->tag], text);
    } else if (element->tag == TAG_TITLE) {
      set_once(record, FIELD_TITLE, title_clean(text, &record->arena));
    } else if (element->tag == TAG_YEAR) {
      record_set_date(record, text);
    } else if (element->tag == TAG_MONTH) {
      set_once(record, FIELD_MONTH, month_parse(text));
    } else if (element->tag == TAG_STREAM) {
      text_skip(&text, TEXT("streams/"));
      lines_add(&streams, text);
    } else if (element->tag == TAG_EE || element->tag == TAG_URL) {
      set_once(record, FIELD_TOC, element->tag == TAG_URL ? toc_in(text) : NO_TEXT);
      lines_add(&urls, public_address(text, &record->arena));
    }
  }
  set_once(record, FIELD_VENUE, record->fields[FIELD_SERIES]);
  record_take_lines(record, FIELD_STREAMS, &streams);
  record_take_lines(record, FIELD_URLS, &urls);
  record->fields[FIELD_URL] = text_split(&record->fields[FIELD_URLS], '\n');
}

bool dblp_item_record(const DblpItem *item, Record *record) {
  record_clear(record);
  if (text_equal(item->tag, TEXT("www")) || text_equal(item->tag, TEXT("person")))
    return make_profile(item, record);
  record->type = type_of(item);
  if (item->key.size) {
    record->authority = AUTHORITY_DBLP;
    record->fields[FIELD_KEY] = item->key;
    record->fields[FIELD_IRI] = arena_join(&record->arena, TEXT(DBLP_RECORDS), item->key);
  }
  add_people(item, TAG_AUTHOR, record);
  record->author_count = record->people.count;
  add_people(item, TAG_EDITOR, record);
  set_fields(item, record);
  return true;
}
