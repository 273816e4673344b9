#include "indexer/write/numbering.h"

#include "indexer/base/pairs.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/person.h"
#include "indexer/text/identifier.h"
#include "indexer/text/tokenizer.h"

uint32_t number_word(Numbering *numbering, Text form) {
  Catalog *words = &numbering->draft->words;
  uint32_t word = catalog_find(words, form);
  if (word != NO_ID)
    return word;
  numbering->word_payload.count = 0;
  lexicon_word_payload(form, &numbering->word_payload);
  return catalog_add(words, form, buffer_text(&numbering->word_payload));
}

static void add_words(Numbering *numbering, Text text, Buffer *out) {
  Tokenizer words;
  for (tokenizer_start(&words, text); tokenizer_next(&words);)
    buffer_add_word(out, number_word(numbering, words.form));
}

static uint32_t add_person(Draft *draft, Text key, Text payload, Text id) {
  uint32_t number = catalog_add(&draft->people, key, payload);
  if (id.size)
    PUSH(draft->by_person_id, (IdEntry){(uint32_t)text_hash(person_short_id(id), 0), number});
  return number;
}

static uint32_t number_person(Numbering *numbering, Person person, uint32_t *namesake) {
  Draft *draft = numbering->draft;
  numbering->id.count = numbering->payload.count = numbering->key.count = 0;
  person_pack_id(person.id, &numbering->id);
  *namesake = catalog_find(&draft->people, person.name);
  if (*namesake == NO_ID) {
    buffer_add_sized(&numbering->payload, buffer_text(&numbering->id));
    add_words(numbering, name_without_number(person.name), &numbering->payload);
    return *namesake = add_person(draft, person.name, buffer_text(&numbering->payload), person.id);
  }
  List people = catalog_list(&draft->people);
  Text payload = list_payload(&people, *namesake);
  if (text_equal(take_sized(&payload), buffer_text(&numbering->id)))
    return *namesake;
  person_homonym_key(*namesake, buffer_text(&numbering->id), &numbering->key);
  uint32_t homonym = catalog_find(&draft->people, buffer_text(&numbering->key));
  return PERSON_IS_HOMONYM |
         (homonym != NO_ID ? homonym
                           : add_person(draft, buffer_text(&numbering->key), NO_TEXT, person.id));
}

void number_people(Numbering *numbering, const Record *record, Buffer *row) {
  buffer_add_varint(row, record->people.count);
  numbering->namesakes.count = 0;
  EACH (person, record->people) {
    uint32_t namesake, number = number_person(numbering, *person, &namesake);
    if (ids_contain(&numbering->namesakes, namesake))
      number |= PERSON_IS_REPEAT;
    PUSH(numbering->namesakes, namesake);
    buffer_add(row, BYTES_OF(number));
  }
}

uint32_t number_volume(Numbering *numbering, const Record *record) {
  Draft *draft = numbering->draft;
  Text venue = venue_without_part(record->fields[FIELD_VENUE]);
  Volume volume = {.venue = catalog_find(&draft->venues, venue),
                   .year = (uint16_t)record->year,
                   .type = (uint8_t)record->type,
                   .authority = (uint8_t)record->authority};
  if (volume.venue == NO_ID) {
    numbering->payload.count = 0;
    add_words(numbering, venue, &numbering->payload);
    volume.venue = catalog_add(&draft->venues, venue, buffer_text(&numbering->payload));
  }
  for (Field field = FIELD_VENUE; field <= FIELD_SOURCE; field++)
    volume.labels[field - FIELD_VENUE] = catalog_intern(&draft->labels, record->fields[field]);
  Buffer *volumes = &draft->sections[SECTION_VOLUMES];
  uint32_t number = catalog_intern(&draft->volumes, BYTES_OF(volume));
  if (number == volumes->count / sizeof volume)
    buffer_add(volumes, BYTES_OF(volume));
  return number;
}

void numbering_free(Numbering *numbering) {
  buffer_free(&numbering->row_words);
  buffer_free(&numbering->word_payload);
  buffer_free(&numbering->payload);
  buffer_free(&numbering->id);
  buffer_free(&numbering->key);
  free(numbering->namesakes.items);
}
