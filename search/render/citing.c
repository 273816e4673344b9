#include "search/render/citing.h"

#include "indexer/base/figure.h"
#include "indexer/text/identifier.h"
#include "indexer/text/names.h"

// A comma shows that a name is not in reading order.
static CitedName guess_parts(Text whole) {
  NameParts parts = text_count(whole, ',') ? (NameParts){0} : name_split(whole);
  return (CitedName){whole, parts.given, parts.family, parts.suffix};
}

CitedName cited_name(const Person *person) {
  if (person_detail(person, DETAIL_ORGANIZATION).size)
    return (CitedName){person->name, .is_stated = true};
  Text whole = name_without_number(person->name), family = person_detail(person, DETAIL_FAMILY);
  return family.size ? (CitedName){whole, person_detail(person, DETAIL_GIVEN), family,
                                   person_detail(person, DETAIL_SUFFIX), true}
                     : guess_parts(whole);
}

void line_add_part(Buffer *line, const char *separator, const char *label, Text text) {
  if (!text.size)
    return;
  buffer_add(line, line->count ? text_of(separator) : NO_TEXT);
  buffer_add(line, text_of(label));
  buffer_add_printable(line, text);
}

void line_add_publication(Buffer *line, const Record *record) {
  const Text *fields = record->fields;
  line_add_part(line, ", ", "", fields[FIELD_SERIES]);
  line_add_part(line, " ", "", fields[FIELD_VOLUME]);
  if (fields[FIELD_NUMBER].size) {
    line_add_part(line, fields[FIELD_VOLUME].size ? "" : " ", "(", fields[FIELD_NUMBER]);
    buffer_add_byte(line, ')');
  }
  line_add_part(line, ", ", text_count(fields[FIELD_PAGES], '-') ? "pp. " : "p. ",
                fields[FIELD_PAGES]);
  line_add_part(line, ", ", "", fields[FIELD_PUBLISHER]);
  line_add_part(line, ", ", "", fields[FIELD_SCHOOL]);
  line_add_part(line, ", ", "", record_year_text(record, &(Digits){0}));
  if (record->type != TYPE_ARTICLE && record->type != TYPE_INPROCEEDINGS &&
      record->type != TYPE_OTHER)
    buffer_printf(line, "%s[%s]", line->count ? " " : "", type_names[record->type]);
  if (record_citations(record) != NO_ID)
    line_add_part(line, ". ", "Cited by ", text_of(grouped(record_citations(record)).string));
}

Text arxiv_url(Text id, Arena *arena) {
  return arena_join(arena, TEXT("https://arxiv.org/abs/"), id);
}

Text record_link(const Record *record, Arena *arena) {
  const Text *fields = record->fields;
  if (fields[FIELD_DOI].size)
    return doi_url(fields[FIELD_DOI], arena);
  if (is_web_url(fields[FIELD_URL]))
    return fields[FIELD_URL];
  if (fields[FIELD_ARXIV].size)
    return arxiv_url(fields[FIELD_ARXIV], arena);
  return is_web_url(fields[FIELD_IRI]) ? fields[FIELD_IRI] : NO_TEXT;
}

void keywords_join(const Record *record, Buffer *out) {
  Text keywords = record->fields[FIELD_KEYWORDS];
  Text separator = text_count(keywords, ',') ? TEXT("; ") : TEXT(", ");
  while (keywords.size) {
    buffer_add(out, text_split(&keywords, '\n'));
    buffer_add(out, keywords.size ? separator : NO_TEXT);
  }
}
