#include "indexer/read/fields.h"

#include "indexer/text/dates.h"
#include "indexer/text/identifier.h"

void lines_add(Buffer *lines, Text line) {
  if (line.size && lines->count)
    buffer_add_byte(lines, '\n');
  buffer_add(lines, line);
}

void record_take_lines(Record *record, Field field, Buffer *lines) {
  if (lines->count)
    record->fields[field] = arena_copy(&record->arena, buffer_text(lines));
  buffer_free(lines);
}

void keywords_add(Buffer *lines, Text list) {
  char separator = text_count(list, ';') ? ';' : ',';
  while (list.size)
    lines_add(lines, text_trim(text_split(&list, separator)));
}

Text public_address(Text url, Arena *arena) {
  if (text_starts(url, TEXT("www.")))
    return arena_join(arena, TEXT("http://"), url);
  return is_web_url(url) || text_starts(url, TEXT("ftp://")) ? url : NO_TEXT;
}

Person person_from_parts(NameParts parts, Arena *arena) {
  parts = name_find_suffix(parts);
  Person person = {name_join(parts, arena), NO_TEXT, NO_TEXT};
  person_add_detail(&person, DETAIL_GIVEN, parts.given, arena);
  person_add_detail(&person, DETAIL_FAMILY, parts.family, arena);
  person_add_detail(&person, DETAIL_SUFFIX, parts.suffix, arena);
  return person;
}

Person person_organization(Text name, Arena *arena) {
  Person person = {name, NO_TEXT, NO_TEXT};
  person_add_detail(&person, DETAIL_ORGANIZATION, name, arena);
  return person;
}

void record_add_name(Record *record, Text given, Text family, Text suffix) {
  if (given.size || family.size || suffix.size)
    PUSH(record->people, person_from_parts((NameParts){given, family, suffix}, &record->arena));
}

void record_add_organization(Record *record, Text name) {
  if (name.size)
    PUSH(record->people, person_organization(name, &record->arena));
}

void record_set_date(Record *record, Text date) {
  uint64_t year;
  if (!text_to_number(date_year(date), &year))
    return;
  record->year = (unsigned)year;
  if (!record->fields[FIELD_MONTH].size)
    record->fields[FIELD_MONTH] = date_month(date);
}

void record_set_pages(Record *record, Text pages) {
  char *plain = arena_allocate(&record->arena, pages.size + 1);
  size_t size = 0;
  while (pages.size) {
    bool is_dash = text_skip(&pages, TEXT("-")) || text_skip(&pages, TEXT("–")) ||
                   text_skip(&pages, TEXT("—"));
    while (is_dash && size && is_one_of(plain[size - 1], " -"))
      size--;
    plain[size++] = (char)(is_dash ? '-' : *take_bytes(&pages, 1).data);
    pages = is_dash ? text_trim(pages) : pages;
  }
  record->fields[FIELD_PAGES] = (Text){plain, size};
}

void record_set_citation_key(Record *record, Text key) {
  record->fields[FIELD_CITATION_KEY] = key;
  if (text_skip(&key, TEXT("DBLP:")) && text_count(key, '/')) {
    record->fields[FIELD_KEY] = key;
    record->authority = AUTHORITY_DBLP_COPY;
  }
}

static bool is_below_doctorate(Text genre) {
  static const char *const starts[] = {"master",   "mathesis",     "bachelor", "bathesis", "diplom",
                                       "magister", "msc",          "m.sc",     "m.s.",     "m.a.",
                                       "m.eng",    "b.s",          "b.a.",     "bsc",      "honors",
                                       "honours",  "undergraduate"};
  for (Text word; (word = text_next_field(&genre)).size;) {
    if (text_equal(word, TEXT("MA")) || text_equal(word, TEXT("MS")))
      return true;
    for (size_t i = 0; i < COUNT(starts); i++)
      if (text_skip(&word, text_of(starts[i])))
        return true;
  }
  return false;
}

static bool is_preprint_server(Text venue) {
  return text_equal_caseless(venue, TEXT("CoRR")) || text_skip(&venue, TEXT("arXiv")) ||
         text_skip(&venue, TEXT("bioRxiv")) || text_skip(&venue, TEXT("medRxiv")) ||
         text_contains(venue, TEXT(" ePrint Arch"));
}

void record_refine_type(Record *record, Text genre) {
  Text venue = record->fields[FIELD_VENUE];
  if (record->type == TYPE_PHDTHESIS && is_below_doctorate(genre))
    record->type = TYPE_MASTERSTHESIS;
  if (record->type == TYPE_BOOK && text_starts(record->fields[FIELD_KEY], TEXT("conf/")))
    record->type = TYPE_PROCEEDINGS;
  bool is_at_arxiv = record->fields[FIELD_ARXIV].size ||
                     text_contains(record->fields[FIELD_URL], TEXT("arxiv.org/"));
  if ((record->type == TYPE_ARTICLE || record->type == TYPE_OTHER) &&
      (venue.size ? is_preprint_server(venue) : is_at_arxiv))
    record->type = TYPE_INFORMAL;
}
