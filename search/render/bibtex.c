#include "search/render/bibtex.h"

#include "indexer/text/identifier.h"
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

void bibtex_citation_key(const Record *record, Buffer *out) {
  add_key(record->fields[FIELD_KEY], record->authority, out);
}

static void open_field(const char *name, Buffer *out) {
  buffer_printf(out, ",\n  %-9s = {", name);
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
    Text part = text_split(&pages, '-');
    tex_escape(out, part);
    buffer_add(out, pages.size && part.size ? TEXT("--") : NO_TEXT);
  }
}

// BibTeX would split a name at a comma or an "and".
static void escape_name(Buffer *out, Text name) {
  bool whole = text_count(name, ',') || text_equal(name, TEXT("others"));
  for (Text rest = name, word; (word = text_next_field(&rest)).size;)
    whole |= text_equal_caseless(word, TEXT("and"));
  buffer_add(out, whole ? TEXT("{") : NO_TEXT);
  tex_escape(out, name);
  buffer_add(out, whole ? TEXT("}") : NO_TEXT);
}

static void add_people(const char *field, const Record *record, size_t first, size_t end,
                       Buffer *out) {
  bool opened = false;
  for (size_t i = first; i < end; i++) {
    Text name = name_without_number(record->people.items[i].name);
    if (!name.size)
      continue;
    if (opened)
      buffer_printf(out, " and\n%15s", "");
    else
      open_field(field, out);
    opened = true;
    escape_name(out, name);
  }
  buffer_add(out, opened ? TEXT("}") : NO_TEXT);
}

static void add_details(const Record *record, Buffer *out) {
  static const Field plain[] = {FIELD_SERIES, FIELD_VOLUME, FIELD_NUMBER};
  for (size_t i = 0; i < COUNT(plain); i++)
    add_field(field_names[plain[i]], record->fields[plain[i]], tex_escape, out);
  add_field("pages", record->fields[FIELD_PAGES], escape_pages, out);
  add_field("publisher", record->fields[FIELD_PUBLISHER], tex_escape, out);
  add_field("school", record->fields[FIELD_SCHOOL], tex_escape, out);
  add_field("year", record->year ? text_of_number(record->year, &(Digits){0}) : NO_TEXT, tex_escape,
            out);
}

static void add_links(const Record *record, Buffer *out) {
  add_field("url", record->fields[FIELD_URL], tex_escape_link, out);
  add_field("doi", record->fields[FIELD_DOI], tex_escape_link, out);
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

void bibtex_write(const Record *record, BibtexStyle style, Buffer *out) {
  Text venue = record->fields[FIELD_VENUE];
  const char *type =
      record->type == TYPE_INFORMAL && !venue.size ? "misc" : entry_types[record->type];
  buffer_printf(out, "@%s{", type);
  bibtex_citation_key(record, out);
  add_people("author", record, 0, record->author_count, out);
  add_people("editor", record, record->author_count, record->people.count, out);
  add_field("title", title_without_stop(record->fields[FIELD_TITLE]), escape_keeping_case, out);
  add_field(!strcmp(type, "article") ? "journal"
            : !strcmp(type, "misc")  ? "howpublished"
                                     : "booktitle",
            venue, escape_keeping_case, out);
  add_details(record, out);
  if (style == BIBTEX_CROSSREF && record->fields[FIELD_PART_OF].size) {
    open_field("crossref", out);
    add_key(record->fields[FIELD_PART_OF], true, out);
    buffer_add_byte(out, '}');
  }
  if (style != BIBTEX_CONDENSED)
    add_links(record, out);
  buffer_add(out, TEXT("\n}\n\n"));
}
