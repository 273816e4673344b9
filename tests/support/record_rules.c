#include "support/record_rules.h"

static bool is_line(Text text) {
  return text_is_utf8(text) && !text_count(text, '\n');
}

bool record_is_well_formed(const Record *record) {
  bool good = !record->year || (record->year >= FIRST_YEAR && record->year <= LAST_YEAR);
  for (Field field = 0; field < FIELD_COUNT; field++) {
    bool is_list = field == FIELD_KEYWORDS || field == FIELD_DOIS || field == FIELD_STREAMS ||
                   field == FIELD_URLS || field == FIELD_AFFILIATIONS || field == FIELD_SOURCES;
    good &= is_list ? text_is_utf8(record->fields[field]) : is_line(record->fields[field]);
  }
  EACH (person, record->people) {
    good &= is_line(person->name) && is_line(person->id);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
      good &= is_line(person_detail(person, detail));
  }
  return good && record->author_count <= record->people.count;
}
