#include "indexer/read/bibtex/entry_fields.h"

#include "indexer/text/markup.h"
#include "indexer/text/tex_text.h"

// An inherited field counts as so many bytes, besides its value.
enum { MAX_ANCESTORS = 32, FIELD_BYTES = 128 };

static const char *const names[BIB_NAME_COUNT] = {
    "editor",       "booktitle", "booksubtitle", "journal",       "journaltitle", "eventtitle",
    "year",         "month",     "date",         "volume",        "number",       "issue",
    "series",       "maintitle", "publisher",    "organization",  "institution",  "school",
    "isbn",         "author",    "title",        "subtitle",      "pages",        "doi",
    "url",          "ee",        "abstract",     "keywords",      "keyword",      "type",
    "howpublished", "eprint",    "eprinttype",   "archiveprefix", "biburl",       "crossref",
    "xdata"};

typedef struct {
  const BibLibrary *library;
  BibRemarks *remarks;
  Arena *arena;
  unsigned ancestors;
  size_t room; // the bytes that more values may have
} Collector;

static bool take_room(Collector *collector, size_t bytes) {
  collector->remarks->too_long |= bytes > collector->room;
  collector->room -= MIN(bytes, collector->room);
  return !collector->remarks->too_long;
}

static BibName name_of(Text name) {
  BibName known = 0;
  while (known < BIB_NAME_COUNT && !(*names[known] == to_lower(*name.data) &&
                                     text_equal_caseless(name, text_of(names[known]))))
    known++;
  return known;
}

static bool may_repeat(BibName name) {
  return name == BIB_KEYWORDS || name == BIB_KEYWORD || name == BIB_DOI || name == BIB_URL ||
         name == BIB_EE;
}

static Text expand(Collector *collector, const BibField *field, BibPlace place) {
  BibRemarks *remarks = collector->remarks;
  if (remarks->too_long)
    return NO_TEXT;
  BibValue value = bib_library_expand(collector->library, field->source, place, collector->arena);
  if (!take_room(collector, value.too_long ? SIZE_MAX : value.tex.size))
    return NO_TEXT;
  // `month = Sept` is clear without a definition.
  if (!remarks->undefined_macro.size && value.undefined.size && name_of(field->name) != BIB_MONTH)
    remarks->undefined_macro = value.undefined;
  return text_trim(value.tex);
}

static void collect_own(Collector *collector, const BibEntry *entry, BibPlace place, Text *values) {
  Buffer repeats[BIB_NAME_COUNT] = {0};
  for (BibName name = 0; name < BIB_NAME_COUNT; name++)
    values[name] = NO_TEXT;
  EACH (field, entry->fields) {
    BibName name = name_of(field->name);
    if (name < BIB_NAME_COUNT && !values[name].size) {
      values[name] = expand(collector, field, place);
    } else if (may_repeat(name)) {
      buffer_add_byte(&repeats[name], VALUE_SEPARATOR);
      buffer_add(&repeats[name], expand(collector, field, place));
    }
  }
  for (BibName name = 0; name < BIB_NAME_COUNT; name++)
    if (repeats[name].count) {
      values[name] = arena_join(collector->arena, values[name], buffer_text(&repeats[name]));
      buffer_free(&repeats[name]);
    }
}

static void collect(Collector *collector, const BibEntry *entry, BibPlace place, Text *values);

// Fills in the fields before `end` that the entry lacks.
static void inherit(Collector *collector, Text key, BibPlace place, BibName end, Text *values) {
  const BibDefinition *parent = bib_library_parent(collector->library, key, place);
  if (!parent && !collector->remarks->missing_parent.size)
    collector->remarks->missing_parent = text_trim(key);
  if (!parent || ++collector->ancestors > MAX_ANCESTORS ||
      !take_room(collector, parent->entry.fields.count * FIELD_BYTES))
    return;
  Text inherited[BIB_NAME_COUNT];
  collect(collector, &parent->entry, parent->place, inherited);
  if (!inherited[BIB_BOOKTITLE].size && end < BIB_NAME_COUNT) { // as in biblatex
    bool is_journal = text_equal_caseless(parent->entry.type, TEXT("periodical"));
    inherited[is_journal ? BIB_JOURNAL : BIB_BOOKTITLE] = inherited[BIB_TITLE];
    inherited[BIB_BOOKSUBTITLE] = inherited[BIB_SUBTITLE];
  }
  if (values[BIB_TITLE].size)
    inherited[BIB_SUBTITLE] = NO_TEXT;
  if (values[BIB_BOOKTITLE].size)
    inherited[BIB_BOOKSUBTITLE] = NO_TEXT;
  if (values[BIB_DATE].size)
    inherited[BIB_YEAR] = inherited[BIB_MONTH] = NO_TEXT;
  if (values[BIB_YEAR].size && !text_starts(inherited[BIB_DATE], values[BIB_YEAR]))
    inherited[BIB_DATE] = NO_TEXT;
  for (BibName name = 0; name < end; name++)
    if (!values[name].size)
      values[name] = inherited[name];
}

static void collect(Collector *collector, const BibEntry *entry, BibPlace place, Text *values) {
  static const char *const books[] = {"book", "inbook", "bookinbook", "suppbook"};
  collect_own(collector, entry, place, values);
  for (Text keys = values[BIB_XDATA]; keys.size;)
    inherit(collector, text_split(&keys, ','), place, BIB_NAME_COUNT, values);
  if (values[BIB_CROSSREF].size)
    inherit(collector, values[BIB_CROSSREF], place,
            text_choice(entry->type, books, COUNT(books)) >= 0 ? BIB_PAGES : BIB_AUTHOR, values);
}

void bib_collect_fields(const BibLibrary *library, const BibEntry *entry, BibPlace place,
                        BibFields *fields, Arena *arena) {
  fields->remarks = (BibRemarks){.undefined_macro = NO_TEXT, .missing_parent = NO_TEXT};
  collect(
      &(Collector){library, &fields->remarks, arena, .room = entry->span.size + MAX_BORROWED_BYTES},
      entry, place, fields->values);
}

Text bib_text(Record *record, Text tex) {
  return tex.size ? markup_to_text(tex_to_text(text_trim(tex), &record->arena), &record->arena)
                  : tex;
}
