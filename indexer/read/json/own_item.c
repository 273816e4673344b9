// The JSON that pubdex writes, read back as it is.
#include "indexer/read/fields.h"
#include "indexer/read/json/values.h"
#include "indexer/text/identifier.h"
#include "indexer/text/markup.h"

static Text one_line(json_object *value, Record *record) {
  return join_lines(json_value_text(value), &record->arena);
}

static void add_people(json_object *list, Record *record) {
  for (size_t i = 0; i < json_list_size(list); i++) {
    json_object *one = json_list_at(list, i);
    Person person = {one_line(one, record), NO_TEXT, NO_TEXT};
    if (json_object_is_type(one, json_type_object)) {
      person.name = one_line(json_object_object_get(one, "name"), record);
      person.id = one_line(json_object_object_get(one, "id"), record);
      bool has_details =
          json_object_object_length(one) > (person.name.size > 0) + (person.id.size > 0);
      for (Detail detail = 0; has_details && detail < DETAIL_COUNT; detail++) {
        json_object *value = json_object_object_get(one, detail_names[detail]);
        bool is_organization = detail == DETAIL_ORGANIZATION && json_object_get_boolean(value);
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

static void set_field(Field field, json_object *value, Record *record) {
  if (!is_list(field)) {
    record->fields[field] = one_line(value, record);
    return;
  }
  Buffer lines = {0};
  for (size_t i = 0; i < json_list_size(value); i++)
    lines_add(&lines, one_line(json_list_at(value, i), record));
  record_take_lines(record, field, &lines);
}

static Field field_named(const char *name) {
  Field field = 0;
  while (field < FIELD_COUNT &&
         (*field_names[field] != *name || strcmp(field_names[field], name) != 0))
    field++;
  return field;
}

static bool check_number(Text digits, const char *name, uint64_t least, uint64_t most,
                         uint64_t *number, Error *error) {
  *number = 0;
  return !digits.size || (text_to_number(digits, number) && *number >= least && *number <= most) ||
         FAIL(error, "\"%s\" should be a whole number from %lu to %lu", name, least, most);
}

bool own_item_record(json_object *item, Record *record, Error *error) {
  Text *fields = record->fields;
  json_object_object_foreach (item, name, value) {
    Field field = field_named(name);
    if (field < FIELD_AFFILIATIONS || field == FIELD_SOURCES) // The others are never written.
      set_field(field, value, record);
  }
  add_people(json_object_object_get(item, "authors"), record);
  record->author_count = record->people.count;
  add_people(json_object_object_get(item, "editors"), record);
  int type = text_choice(json_member_text(item, "type"), type_names, TYPE_COUNT);
  record->type = type < 0 ? TYPE_OTHER : (RecordType)type;
  if (fields[FIELD_KEY].size &&
      text_equal(dblp_key_in_url(fields[FIELD_IRI], &record->arena), fields[FIELD_KEY]))
    record->authority =
        text_starts(fields[FIELD_IRI], TEXT(DBLP_RECORDS)) ? AUTHORITY_DBLP : AUTHORITY_DBLP_COPY;
  else if (fields[FIELD_KEY].size && json_object_get_boolean(json_object_object_get(item, "dblp")))
    record->authority = AUTHORITY_DBLP_COPY;
  uint64_t year, other;
  bool good =
      check_number(json_member_text(item, "year"), "year", FIRST_YEAR, LAST_YEAR, &year, error) &&
      check_number(fields[FIELD_MONTH], "month", 1, 12, &other, error) &&
      check_number(fields[FIELD_CITATIONS], "citations", 0, NO_ID - 1, &other, error);
  record->year = (unsigned)year;
  return good;
}
