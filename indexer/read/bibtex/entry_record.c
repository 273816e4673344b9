#include "indexer/read/bibtex/entry_record.h"

#include "indexer/read/bibtex/entry_fields.h"
#include "indexer/read/bibtex/name_list.h"
#include "indexer/read/fields.h"
#include "indexer/text/dates.h"
#include "indexer/text/identifier.h"
#include "indexer/text/tex_syntax.h"

static const struct {
  const char *name;
  RecordType type;
} types[] = {
    {"article", TYPE_ARTICLE},
    {"inproceedings", TYPE_INPROCEEDINGS},
    {"conference", TYPE_INPROCEEDINGS},
    {"proceedings", TYPE_PROCEEDINGS},
    {"mvproceedings", TYPE_PROCEEDINGS},
    {"book", TYPE_BOOK},
    {"mvbook", TYPE_BOOK},
    {"collection", TYPE_BOOK},
    {"mvcollection", TYPE_BOOK},
    {"reference", TYPE_BOOK},
    {"mvreference", TYPE_BOOK},
    {"incollection", TYPE_INCOLLECTION},
    {"inbook", TYPE_INCOLLECTION},
    {"bookinbook", TYPE_INCOLLECTION},
    {"suppbook", TYPE_INCOLLECTION},
    {"suppcollection", TYPE_INCOLLECTION},
    {"inreference", TYPE_REFERENCE},
    {"phdthesis", TYPE_PHDTHESIS},
    {"thesis", TYPE_PHDTHESIS},
    {"mastersthesis", TYPE_MASTERSTHESIS},
    {"masterthesis", TYPE_MASTERSTHESIS},
    {"techreport", TYPE_REPORT},
    {"report", TYPE_REPORT},
    {"unpublished", TYPE_INFORMAL},
    {"dataset", TYPE_DATA},
    {"data", TYPE_DATA},
    {"review", TYPE_ARTICLE},
    {"suppperiodical", TYPE_ARTICLE},
};

static RecordType type_named(Text name) {
  for (size_t i = 0; i < COUNT(types); i++)
    if (text_equal_caseless(name, text_of(types[i].name)))
      return types[i].type;
  return TYPE_OTHER;
}

bool bib_is_work(const BibEntry *entry) {
  return !text_equal_caseless(entry->type, TEXT("xdata")) &&
         !text_equal_caseless(entry->type, TEXT("set"));
}

static Text either(Text first, Text second) {
  return first.size ? first : second;
}

static Text with_subtitle(Record *record, Text title, Text subtitle) {
  title = bib_text(record, title);
  return arena_join_with(&record->arena, title, is_one_of(text_last(title), ".:?!") ? " " : ": ",
                         bib_text(record, subtitle));
}

// An address is not TeX: its ~ and -- stand for themselves. But people escape its signs, put it in
// \url, and break it over lines.
static Text address(Record *record, Text tex) {
  if (text_skip(&tex, TEXT("\\url")) || text_skip(&tex, TEXT("\\href")))
    tex = tex_take_argument(&tex);
  char *plain = arena_allocate(&record->arena, tex.size + 1);
  size_t size = 0;
  while (tex.size) {
    char c = *tex.data;
    if (c == '\\' && is_letter(text_at(tex, 1))) {
      TexCommand command = tex_take_command(&tex);
      c = (char)(command.action == TEX_SYMBOL && command.character < 0x7F ? command.character : 0);
    } else {
      tex = text_from(tex, 1);
      c = (char)(is_one_of(c, "\\{}") || is_space(c) ? 0 : c);
    }
    plain[size] = c;
    size += c != 0;
  }
  return (Text){plain, size};
}

// One field may list several addresses.
static void add_addresses(Record *record, Buffer *lines, Text values) {
  while (values.size)
    for (Text value = text_split(&values, VALUE_SEPARATOR); value.size;) {
      Text one = take_bytes(&value, text_find(value, TEXT(" http"))), url = address(record, one);
      if (value.size && is_one_of(text_last(url), ",;"))
        url.size--;
      lines_add(lines, public_address(url, &record->arena));
      value = text_from(value, 1);
    }
}

static void set_links(Record *record, const Text *values) {
  Buffer lines = {0};
  for (Text dois = values[BIB_DOI]; dois.size;)
    lines_add(&lines,
              doi_stated(address(record, text_split(&dois, VALUE_SEPARATOR)), &record->arena));
  Text first = buffer_text(&lines);
  record->fields[FIELD_DOI] = arena_copy(&record->arena, text_split(&first, '\n'));
  record_take_lines(record, FIELD_DOIS, &lines);
  add_addresses(record, &lines, values[BIB_URL]);
  add_addresses(record, &lines, values[BIB_EE]);
  add_addresses(record, &lines, values[BIB_HOWPUBLISHED]);
  record_take_lines(record, FIELD_URLS, &lines);
  record->fields[FIELD_URL] = text_split(&record->fields[FIELD_URLS], '\n');
}

// Google Scholar writes `journal = {arXiv preprint arXiv:1412.6980}`.
static void set_arxiv(Record *record, const Text *values) {
  Text archive = bib_text(record, either(values[BIB_EPRINTTYPE], values[BIB_ARCHIVEPREFIX]));
  Text venue = record->fields[FIELD_VENUE], *arxiv = &record->fields[FIELD_ARXIV];
  if (values[BIB_EPRINT].size && (!archive.size || text_equal_caseless(archive, TEXT("arXiv"))))
    *arxiv = arxiv_parse(address(record, values[BIB_EPRINT]), &record->arena);
  Text in_venue =
      text_skip(&venue, TEXT("arXiv"))
          ? arxiv_parse(text_after_last(record->fields[FIELD_VENUE], ' '), &record->arena)
          : NO_TEXT;
  if (in_venue.size) {
    *arxiv = either(*arxiv, in_venue);
    record->fields[FIELD_VENUE] = TEXT("arXiv");
  }
}

static void set_venue(Record *record, const Text *values) {
  Text journal = bib_text(record, either(values[BIB_JOURNAL], values[BIB_JOURNALTITLE]));
  Text book = with_subtitle(record, values[BIB_BOOKTITLE], values[BIB_BOOKSUBTITLE]);
  // The booktitle of a volume repeats its title for the entries that name it.
  if ((record->type == TYPE_PROCEEDINGS || record->type == TYPE_BOOK) &&
      (values[BIB_CROSSREF].size || text_equal(book, record->fields[FIELD_TITLE])))
    book = NO_TEXT;
  Text venue = record->type == TYPE_ARTICLE ? either(journal, book) : either(book, journal);
  Text other = bib_text(record, either(values[BIB_EVENTTITLE], values[BIB_HOWPUBLISHED]));
  record->fields[FIELD_VENUE] =
      either(venue, text_contains(other, TEXT("://")) || text_starts(other, TEXT("www.")) ? NO_TEXT
                                                                                          : other);
}

static void set_details(Record *record, const Text *values) {
  Text *fields = record->fields;
  bool is_thesis = record->type == TYPE_PHDTHESIS || record->type == TYPE_MASTERSTHESIS;
  Text institution = values[BIB_INSTITUTION], publisher = values[BIB_PUBLISHER];
  fields[FIELD_SCHOOL] =
      bib_text(record, either(values[BIB_SCHOOL], is_thesis ? institution : NO_TEXT));
  if (!is_thesis)
    publisher = either(record->type == TYPE_REPORT ? either(institution, publisher)
                                                   : either(publisher, institution),
                       values[BIB_ORGANIZATION]);
  fields[FIELD_PUBLISHER] = bib_text(record, publisher);
  fields[FIELD_VOLUME] = bib_text(record, values[BIB_VOLUME]);
  fields[FIELD_NUMBER] = bib_text(record, either(values[BIB_NUMBER], values[BIB_ISSUE]));
  fields[FIELD_SERIES] = bib_text(record, either(values[BIB_SERIES], values[BIB_MAINTITLE]));
  fields[FIELD_ISBN] = bib_text(record, values[BIB_ISBN]);
  fields[FIELD_ABSTRACT] = bib_text(record, values[BIB_ABSTRACT]);
  record_set_pages(record, bib_text(record, values[BIB_PAGES]));
  fields[FIELD_MONTH] = month_parse(bib_text(record, values[BIB_MONTH]));
  record_set_date(record, bib_text(record, values[BIB_YEAR]));
  record_set_date(record, bib_text(record, values[BIB_DATE]));
  Buffer keywords = {0};
  for (BibName name = BIB_KEYWORDS; name <= BIB_KEYWORD; name++)
    for (Text lists = values[name]; lists.size;)
      keywords_add(&keywords, bib_text(record, text_split(&lists, VALUE_SEPARATOR)));
  record_take_lines(record, FIELD_KEYWORDS, &keywords);
}

static void set_keys(Record *record, Text citation_key, const Text *values) {
  record_set_citation_key(record, citation_key);
  Text key = dblp_key_in_url(address(record, values[BIB_BIBURL]), &record->arena);
  if (!text_skip(&key, TEXT("bib/")))
    text_skip(&key, TEXT("bibtex/"));
  text_drop(&key, TEXT(".bib"));
  if (key.size) {
    record->fields[FIELD_KEY] = key;
    record->authority = AUTHORITY_DBLP_COPY;
  }
  Text volume = values[BIB_CROSSREF];
  if (text_skip(&volume, TEXT("DBLP:")) && !text_count(volume, '\n'))
    record->fields[FIELD_PART_OF] = volume;
}

BibRemarks bib_entry_record(const BibLibrary *library, const BibEntry *entry, BibPlace place,
                            Record *record) {
  record_clear(record);
  BibFields found;
  bib_collect_fields(library, entry, place, &found, &record->arena);
  const Text *values = found.values;
  record->type = type_named(entry->type);
  record->fields[FIELD_TITLE] = with_subtitle(record, values[BIB_TITLE], values[BIB_SUBTITLE]);
  if (!record->fields[FIELD_TITLE].size &&
      (record->type == TYPE_PROCEEDINGS || record->type == TYPE_BOOK))
    record->fields[FIELD_TITLE] = bib_text(record, values[BIB_BOOKTITLE]);
  found.remarks.more_authors = bib_add_names(record, values[BIB_AUTHOR]);
  record->author_count = record->people.count;
  found.remarks.more_editors = bib_add_names(record, values[BIB_EDITOR]);
  set_keys(record, entry->key, values);
  set_venue(record, values);
  set_details(record, values);
  set_links(record, values);
  set_arxiv(record, values);
  record_refine_type(record, bib_text(record, values[BIB_TYPE]));
  return found.remarks;
}
