#include "search/render/bibtex.h"

#include "indexer/text/identifier.h"
#include "search/render/citing.h"
#include "search/render/tex.h"

enum { MAX_KEY_BYTES = 100 };

static const char *const entry_types[TYPE_COUNT] = {
    "article",   "inproceedings", "proceedings",  "book",    "incollection",
    "phdthesis", "mastersthesis", "incollection", "article", "misc",
    "misc",      "misc",          "techreport"};

static void add_key(Text key, bool is_dblps, Buffer *out) {
  buffer_add(out, is_dblps ? TEXT("DBLP:") : NO_TEXT);
  bool changed = key.size > MAX_KEY_BYTES;
  for (size_t i = 0; i < MIN(key.size, MAX_KEY_BYTES); i++) {
    bool safe = is_alnum(key.data[i]) || is_one_of(key.data[i], "/:.-_+");
    buffer_add_byte(out, safe ? key.data[i] : '-');
    changed |= !safe;
  }
  if (changed)
    buffer_printf(out, "-%08x", (unsigned)text_hash(key, 0));
}

// A key that somebody's documents already cite may have more signs than those that pubdex makes.
static bool can_be_cited(Text key) {
  for (size_t i = 0; i < key.size; i++)
    if (is_ascii(key.data[i]) && (!is_graphic(key.data[i]) || is_one_of(key.data[i], ",{}\\%#~")))
      return false;
  return !text_contains(key, TEXT("^^")) && !text_count(key, '\xC2'); // TeX's escapes; controls
}

void bibtex_citation_key(const Record *record, Buffer *out) {
  Text own = record->fields[FIELD_CITATION_KEY];
  if (!own.size)
    add_key(record->fields[FIELD_KEY], record->authority, out);
  else if (can_be_cited(own))
    buffer_add(out, own);
  else
    add_key(own, false, out);
}

static inline void open_field(const char *name, Buffer *out) {
  Text padding = text_from(TEXT("         "), strlen(name));
  buffer_add(out, TEXT(",\n  "));
  buffer_add(out, text_of(name));
  buffer_add(out, padding);
  buffer_add(out, TEXT(" = {"));
}

static void add_field(const char *name, Text value, void (*escape)(Buffer *, Text), Buffer *out) {
  if (!value.size)
    return;
  open_field(name, out);
  escape(out, value);
  buffer_add_byte(out, '}');
}

// Styles lower the case of titles, so words with capitals of their own get braces.
static void escape_keeping_case(Buffer *out, Text text) {
  for (bool first = true; text.size; first = false) {
    Text word = text_split(&text, ' ');
    bool has_capitals = !first && is_upper(text_at(word, 0)) && is_ascii(text_at(word, 1)) &&
                        !is_letter(text_at(word, 1)); // C, C++, O(n)
    for (size_t i = 1; i < word.size; i++)
      has_capitals |=
          is_upper(word.data[i]) && (word.data[i - 1] != '-' || !is_letter(text_at(word, i + 1)) ||
                                     is_upper(text_at(word, i + 1)));
    bool punctuated = has_capitals && is_one_of(text_last(word), ":,");
    buffer_add(out, first ? NO_TEXT : TEXT(" "));
    buffer_add(out, has_capitals ? TEXT("{") : NO_TEXT);
    tex_escape(out, text_head(word, word.size - punctuated));
    buffer_add(out, has_capitals ? TEXT("}") : NO_TEXT);
    buffer_add(out, text_from(word, word.size - punctuated));
  }
}

static void escape_pages(Buffer *out, Text pages) {
  while (pages.size) {
    tex_escape(out, take_bytes(&pages, text_find(pages, TEXT("-"))));
    buffer_add(out, pages.size ? TEXT("--") : NO_TEXT);
    while (text_skip(&pages, TEXT("-")))
      continue;
  }
}

// BibTeX would split a name at a comma or an "and", and an organization's at any space.
static void add_name_part(Text part, bool is_whole, Buffer *out) {
  is_whole |= text_count(part, ',') || text_equal(part, TEXT("others"));
  for (Text rest = part, word; (word = text_next_field(&rest)).size;)
    is_whole |= word.size == 3 && text_equal_caseless(word, TEXT("and"));
  buffer_add(out, is_whole ? TEXT("{") : NO_TEXT);
  tex_escape(out, part);
  buffer_add(out, is_whole ? TEXT("}") : NO_TEXT);
}

static void add_name(const Person *person, Buffer *out) {
  CitedName name = cited_name(person);
  // BibTeX splits a plain name well by itself, but would take "Jr." for the family name.
  if (!name.given.size || (!name.is_stated && !name.suffix.size)) {
    add_name_part(name.whole, name.is_stated, out);
    return;
  }
  const Text parts[] = {name.family, name.suffix, name.given};
  for (size_t i = 0; i < COUNT(parts); i++) {
    buffer_add(out, i && parts[i].size ? TEXT(", ") : NO_TEXT);
    add_name_part(parts[i], false, out);
  }
}

static void add_people(const char *field, const Record *record, size_t first, size_t end,
                       Buffer *out) {
  bool opened = false;
  for (size_t i = first; i < end; i++) {
    if (!record->people.items[i].name.size)
      continue;
    if (opened)
      buffer_add(out, TEXT(" and\n               "));
    else
      open_field(field, out);
    opened = true;
    add_name(&record->people.items[i], out);
  }
  buffer_add(out, opened ? TEXT("}") : NO_TEXT);
}

static Text own_or_volumes(const Record *record, const Record *volume, Field field) {
  return record->fields[field].size || !volume ? record->fields[field] : volume->fields[field];
}

static void add_details(const Record *record, const Record *volume, Buffer *out) {
  static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
  add_field("series", own_or_volumes(record, volume, FIELD_SERIES), tex_escape, out);
  add_field("volume", own_or_volumes(record, volume, FIELD_VOLUME), tex_escape, out);
  add_field("number", record->fields[FIELD_NUMBER], tex_escape, out);
  add_field("pages", record->fields[FIELD_PAGES], escape_pages, out);
  Text publisher = own_or_volumes(record, volume, FIELD_PUBLISHER);
  bool is_report = record->type == TYPE_REPORT;
  add_field(is_report ? "institution" : "publisher", publisher, tex_escape, out);
  add_field(is_report && !publisher.size ? "institution" : "school", record->fields[FIELD_SCHOOL],
            tex_escape, out);
  if (record_month(record))
    buffer_printf(out, ",\n  month     = %.3s", &months[(size_t)3 * (record_month(record) - 1)]);
  add_field("year", record_year_text(record, &(Digits){0}), tex_escape, out);
}

static void add_contents(const Record *record, Buffer *out) {
  Buffer keywords = {0};
  keywords_join(record, &keywords);
  add_field("abstract", record->fields[FIELD_ABSTRACT], tex_escape, out);
  add_field("keywords", buffer_text(&keywords), tex_escape, out);
  buffer_free(&keywords);
}

static void add_links(const Record *record, Buffer *out) {
  add_field("url", record->fields[FIELD_URL], tex_escape_link, out);
  add_field("doi", record->fields[FIELD_DOI], tex_escape_link, out);
  if (record->fields[FIELD_ARXIV].size)
    add_field("eprinttype", TEXT("arXiv"), buffer_add, out);
  add_field("eprint", record->fields[FIELD_ARXIV], tex_escape_link, out);
  add_field("isbn", record->fields[FIELD_ISBN], tex_escape, out);
  if (!record->authority)
    return;
  open_field("biburl", out);
  buffer_add(out, TEXT(DBLP_RECORDS));
  tex_escape_link(out, record->fields[FIELD_KEY]);
  buffer_add(out, TEXT(".bib}"));
  add_field("bibsource", TEXT("dblp computer science bibliography, https://dblp.org"), buffer_add,
            out);
}

bool bibtex_draws_on_volume(const Record *record) {
  return record->fields[FIELD_PART_OF].size &&
         (record->type == TYPE_INPROCEEDINGS || record->type == TYPE_INCOLLECTION ||
          record->type == TYPE_REFERENCE);
}

void bibtex_write(const Record *record, const Record *volume, BibtexStyle style, Buffer *out) {
  Text venue = volume && style != BIBTEX_CONDENSED ? title_without_stop(volume->fields[FIELD_TITLE])
                                                   : record->fields[FIELD_VENUE];
  const char *type =
      record->type == TYPE_INFORMAL && !venue.size ? "misc" : entry_types[record->type];
  bool has_editors = record->people.count > record->author_count;
  const Record *edited = volume && style == BIBTEX_STANDARD && !has_editors ? volume : record;
  buffer_printf(out, "@%s{", type);
  bibtex_citation_key(record, out);
  add_people("author", record, 0, record->author_count, out);
  add_people("editor", edited, edited->author_count, edited->people.count, out);
  add_field("title", title_without_stop(record->fields[FIELD_TITLE]), escape_keeping_case, out);
  add_field(!strcmp(type, "article") ? "journal"
            : !strcmp(type, "misc")  ? "howpublished"
                                     : "booktitle",
            venue, escape_keeping_case, out);
  add_details(record, style == BIBTEX_CROSSREF ? NULL : volume, out);
  if (volume && style == BIBTEX_CROSSREF) {
    open_field("crossref", out);
    bibtex_citation_key(volume, out);
    buffer_add_byte(out, '}');
  }
  if (style != BIBTEX_CONDENSED) {
    add_contents(record, out);
    add_links(record, out);
  }
  buffer_add(out, TEXT("\n}\n\n"));
}
