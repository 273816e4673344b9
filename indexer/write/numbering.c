#include "indexer/write/numbering.h"

#include "indexer/base/pairs.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/person.h"
#include "indexer/text/doi_registrant.h"
#include "indexer/text/identifier.h"
#include "indexer/text/tokenizer.h"

static uint32_t add_word(Numbering *numbering, Text form) {
  numbering->word_payload.count = 0;
  lexicon_word_payload(form, &numbering->word_payload);
  return catalog_add(&numbering->draft->words, form, buffer_text(&numbering->word_payload));
}

uint32_t number_word(Numbering *numbering, Text form) {
  uint32_t word = catalog_find(&numbering->draft->words, form);
  return word != NO_ID ? word : add_word(numbering, form);
}

static uint32_t find_next(const Catalog *catalog, Text key, Expected *expected) {
  return catalog_find_in_turn(catalog, key, &expected->hashes, expected->next++);
}

uint32_t number_expected_word(Numbering *numbering, Text form) {
  uint32_t word = find_next(&numbering->draft->words, form, &numbering->words);
  return word != NO_ID ? word : add_word(numbering, form);
}

static void add_words(Numbering *numbering, Text text, Buffer *out) {
  Tokenizer words;
  for (tokenizer_start(&words, text); tokenizer_next(&words);)
    buffer_add_word(out, number_word(numbering, words.form));
}

static uint32_t add_person(Draft *draft, Text key, Text payload, const Person *person) {
  Text id = person->id, orcid = person_detail(person, DETAIL_ORCID);
  uint32_t number = catalog_add(&draft->people, key, payload);
  if (id.size)
    draft_list_id(draft, SECTION_BY_PERSON_ID, text_hash(person_short_id(id), 0), number);
  if (orcid.size)
    draft_list_id(draft, SECTION_BY_PERSON_ID, text_hash(orcid, 0), number);
  return number;
}

static uint32_t number_person(Numbering *numbering, Person person, uint32_t *namesake) {
  Draft *draft = numbering->draft;
  numbering->id.count = numbering->payload.count = numbering->key.count = 0;
  person_pack(&person, &numbering->id);
  *namesake = find_next(&draft->people, person.name, &numbering->names);
  if (*namesake == NO_ID) {
    buffer_add_sized(&numbering->payload, buffer_text(&numbering->id));
    add_words(numbering, name_without_number(person.name), &numbering->payload);
    return *namesake = add_person(draft, person.name, buffer_text(&numbering->payload), &person);
  }
  List people = catalog_list(&draft->people);
  Text payload = list_payload(&people, *namesake);
  if (text_equal(take_sized(&payload), buffer_text(&numbering->id)))
    return *namesake;
  person_homonym_key(*namesake, buffer_text(&numbering->id), &numbering->key);
  uint32_t homonym = catalog_find(&draft->people, buffer_text(&numbering->key));
  return PERSON_IS_HOMONYM |
         (homonym != NO_ID ? homonym
                           : add_person(draft, buffer_text(&numbering->key), NO_TEXT, &person));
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

// Most labels, such as the source and the empty one, are those of the record before.
static uint32_t number_label(Numbering *numbering, size_t column, Text label) {
  Catalog *labels = &numbering->draft->labels;
  uint32_t *last = &numbering->last_labels[column];
  if (*last >= labels->ends.count || !text_equal(catalog_key(labels, *last), label))
    *last = catalog_intern(labels, label);
  return *last;
}

uint32_t number_volume(Numbering *numbering, const Record *record) {
  Draft *draft = numbering->draft;
  Text venue = venue_without_part(record->fields[FIELD_VENUE]);
  LabelledVolume labelled = {{.venue = catalog_find(&draft->venues, venue),
                              .year = (uint16_t)record->year,
                              .type = (uint8_t)record->type,
                              .authority = (unsigned)record->authority & 0x7FU,
                              .doi_registrant = doi_registrant(record->fields[FIELD_DOI]),
                              .is_profile = record->is_profile}};
  if (labelled.volume.venue == NO_ID) {
    numbering->payload.count = 0;
    add_words(numbering, venue, &numbering->payload);
    labelled.volume.venue = catalog_add(&draft->venues, venue, buffer_text(&numbering->payload));
  }
  for (size_t i = 0; i < COUNT(volume_fields); i++)
    labelled.labels[i] = number_label(numbering, i, record->fields[volume_fields[i]]);
  Buffer *volumes = &draft->sections[SECTION_VOLUMES];
  uint32_t number = catalog_intern(&draft->volumes, BYTES_OF(labelled));
  if (number == volumes->count / sizeof labelled.volume) {
    buffer_add(volumes, BYTES_OF(labelled.volume));
    buffer_add(&draft->sections[SECTION_VOLUME_LABELS], BYTES_OF(labelled.labels));
  }
  return number;
}

void numbering_free(Numbering *numbering) {
  buffer_free(&numbering->row_words);
  buffer_free(&numbering->word_payload);
  buffer_free(&numbering->payload);
  buffer_free(&numbering->id);
  buffer_free(&numbering->key);
  free(numbering->namesakes.items);
  free(numbering->words.hashes.items);
  free(numbering->names.hashes.items);
}
