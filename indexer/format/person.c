#include "indexer/format/person.h"

#include "indexer/text/identifier.h"

// Bytes that UTF-8 lacks.
enum { HOMONYM = 0xFF, DBLP_DIGITS = 0xFE, DBLP_TEXT = 0xFD };

// Most of dblp's identifiers have only these, which go two to a byte.
static const char digits[16] = "\0"
                               "0123456789/-";

static bool starts_with(Text text, int byte) {
  return (uint8_t)text_at(text, 0) == byte;
}

static int digit_code(char c) {
  return is_digit(c) ? c - '0' + 1 : c == '/' ? 11 : c == '-' ? 12 : 0;
}

void person_pack(const Person *person, Buffer *out) {
  Text id = person->id;
  bool dblp = text_starts(id, TEXT(DBLP_PEOPLE)), numeric = dblp;
  if (dblp)
    id = text_from(id, TEXT(DBLP_PEOPLE).size);
  for (size_t i = 0; i < id.size && numeric; i++)
    numeric = digit_code(id.data[i]);
  if (dblp)
    buffer_add_byte(out, numeric ? DBLP_DIGITS : DBLP_TEXT);
  if (!numeric)
    buffer_add(out, id);
  for (size_t i = 0; i < id.size && numeric; i += 2)
    buffer_add_byte(out, digit_code(id.data[i]) << 4 | digit_code(text_at(id, i + 1)));
  buffer_add(out, person->details);
}

void person_homonym_key(uint32_t namesake, Text packed, Buffer *out) {
  buffer_add_byte(out, HOMONYM);
  buffer_add(out, BYTES_OF(namesake));
  buffer_add(out, packed);
}

void people_prefetch_rows(const Index *index, const uint32_t *docs, size_t count) {
  for (size_t i = 0; i < count; i++) {
    prefetch(&index->rows.ends[docs[i]]);
    prefetch(&index->doc_volumes[docs[i]]);
  }
  for (size_t i = 0; i < count; i++)
    prefetch_entry(list_at(&index->rows, docs[i]));
  for (size_t i = 0; i < count; i++)
    for (Text people = index_row(index, docs[i]).people; people.size;)
      prefetch(&index->people.ends[take_person(&people) & ~PERSON_FLAGS]);
  for (size_t i = 0; i < count; i++)
    people_prefetch(index, index_row(index, docs[i]).people);
}

uint32_t person_flagged(const Index *index, uint32_t number) {
  return number | (starts_with(list_key(&index->people, number), HOMONYM) ? PERSON_IS_HOMONYM : 0);
}

static Text unpack_id(Text packed, Arena *arena) {
  if (starts_with(packed, DBLP_TEXT))
    return arena_join(arena, TEXT(DBLP_PEOPLE), text_from(packed, 1));
  if (!starts_with(packed, DBLP_DIGITS))
    return packed;
  char *id = arena_allocate(arena, sizeof DBLP_PEOPLE + 2 * packed.size);
  char *end = mempcpy(id, DBLP_PEOPLE, sizeof DBLP_PEOPLE - 1);
  for (size_t i = 1; i < packed.size; i++) {
    *end++ = digits[(uint8_t)packed.data[i] >> 4];
    *end = digits[packed.data[i] & 15];
    end += *end != 0;
  }
  return text_between(id, end);
}

// Returns the packed identifier.
static Text split_packed(const Index *index, uint32_t person, Text *details) {
  Text entry = list_at(&index->people, person & ~PERSON_FLAGS), key = take_sized(&entry);
  Text packed = person & PERSON_IS_HOMONYM ? text_from(key, 1 + sizeof person) : take_sized(&entry);
  Text rest = packed, id = text_split(&rest, DETAIL_MARK);
  *details = text_from(packed, id.size);
  return id;
}

Person person_read(const Index *index, uint32_t person, Arena *arena) {
  Text details, id = split_packed(index, person, &details);
  return (Person){person_name(index, person), unpack_id(id, arena), details};
}

uint64_t person_identity_hash(const Index *index, uint32_t person) {
  Text details, id = split_packed(index, person, &details);
  return text_hash(id.size ? id : person_name(index, person), !id.size);
}

Text person_id(const Index *index, uint32_t person, Arena *arena) {
  return person_read(index, person, arena).id;
}
