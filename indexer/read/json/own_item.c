// The JSON that pubdex writes, read back as it is.
#include "indexer/read/fields.h"
#include "indexer/read/json/values.h"
#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"

static Text one_line(const JsonValue *value, Record *record) {
  return join_lines(json_value_text(value), &record->arena);
}

static void add_people(const JsonValue *list, Record *record) {
  for (size_t i = 0; i < json_list_size(list); i++) {
    const JsonValue *one = json_list_at(list, i);
    Person person = {one_line(one, record), NO_TEXT, NO_TEXT};
    if (one && one->kind == JSON_OBJECT) {
      person.name = one_line(json_member(one, "name"), record);
      person.id = one_line(json_member(one, "id"), record);
      bool has_details = one->parts.count > (size_t)(person.name.size > 0) + (person.id.size > 0);
      for (Detail detail = 0; has_details && detail < DETAIL_COUNT; detail++) {
        const JsonValue *value = json_member(one, detail_names[detail]);
        bool is_organization = detail == DETAIL_ORGANIZATION && value && value->is_true;
        person_add_detail(&person, detail, is_organization ? person.name : one_line(value, record),
                          &record->arena);
      }
    }
    if (person.name.size || person.id.size)
      PUSH(record->people, person);
  }
}

static bool is_list(Field field) {
  return field == FIELD_KEYWORDS || field == FIELD_DOIS || field == FIELD_STREAMS ||
         field == FIELD_URLS || field == FIELD_SOURCES;
}

static void set_field(Field field, const JsonValue *value, Record *record) {
  if (!is_list(field)) {
    record->fields[field] = one_line(value, record);
    return;
  }
  Buffer lines = {0};
  for (size_t i = 0; i < json_list_size(value); i++)
    lines_add(&lines, one_line(json_list_at(value, i), record));
  record_take_lines(record, field, &lines);
}

static Field field_named(Text name) {
  Field field = 0;
  while (field < FIELD_COUNT && (*field_names[field] != text_at(name, 0) ||
                                 !text_equal(text_of(field_names[field]), name)))
    field++;
  return field;
}

static bool check_number(Text digits, const char *name, uint64_t least, uint64_t most,
                         uint64_t *number, Error *error) {
  *number = 0;
  return !digits.size || (text_to_number(digits, number) && *number >= least && *number <= most) ||
         FAIL(error, "\"%s\" should be a whole number from %lu to %lu", name, least, most);
}

bool own_item_record(const JsonValue *item, Record *record, Error *error) {
  Text *fields = record->fields;
  EACH (value, item->parts) {
    Field field = field_named(value->name);
    if (field < FIELD_AFFILIATIONS || field == FIELD_SOURCES) // The others are never written.
      set_field(field, value, record);
  }
  add_people(json_member(item, "authors"), record);
  record->author_count = record->people.count;
  add_people(json_member(item, "editors"), record);
  int type = text_choice(json_member_text(item, "type"), type_names, TYPE_COUNT);
  record->type = type < 0 ? TYPE_OTHER : (RecordType)type;
  if (fields[FIELD_KEY].size &&
      text_equal(dblp_key_in_url(fields[FIELD_IRI], &record->arena), fields[FIELD_KEY]))
    record->authority =
        text_starts(fields[FIELD_IRI], TEXT(DBLP_RECORDS)) ? AUTHORITY_DBLP : AUTHORITY_DBLP_COPY;
  else if (fields[FIELD_KEY].size && json_member_is_true(item, "dblp"))
    record->authority = AUTHORITY_DBLP_COPY;
  uint64_t year, other;
  bool good =
      check_number(json_member_text(item, "year"), "year", FIRST_YEAR, LAST_YEAR, &year, error) &&
      check_number(fields[FIELD_MONTH], "month", 1, 12, &other, error) &&
      check_number(fields[FIELD_CITATIONS], "citations", 0, NO_ID - 1, &other, error);
  record->year = (unsigned)year;
  return good;
}
