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

Person person_read(const Index *index, uint32_t person, Arena *arena) {
  Text entry = list_at(&index->people, person & ~PERSON_FLAGS), key = take_sized(&entry);
  bool is_homonym = person & PERSON_IS_HOMONYM;
  Text packed = is_homonym ? text_from(key, 1 + sizeof person) : take_sized(&entry);
  size_t id_size = 0;
  while (id_size < packed.size && packed.data[id_size] != DETAIL_MARK)
    id_size++;
  return (Person){is_homonym ? person_name(index, person) : key,
                  unpack_id(text_head(packed, id_size), arena), text_from(packed, id_size)};
}

Text person_id(const Index *index, uint32_t person, Arena *arena) {
  return person_read(index, person, arena).id;
}
