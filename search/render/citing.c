#include "search/render/citing.h"

static Text last_word(Text *name) {
  Text word = text_after_last(*name, ' ');
  *name = text_trim(text_head(*name, name->size - word.size));
  return word;
}

// The family name is the last word with the lower-case particles before it: "auf der Heide".
static CitedName guess_parts(Text whole) {
  static const char *const suffixes[] = {"Jr.", "Sr.", "II", "III", "IV"};
  CitedName name = {whole, .given = whole};
  name.family = last_word(&name.given);
  if (name.given.size && text_choice(name.family, suffixes, COUNT(suffixes)) >= 0) {
    name.suffix = name.family;
    name.family = last_word(&name.given);
  }
  for (Text rest = name.given, word; (word = last_word(&rest)).size && rest.size &&
                                     is_letter(*word.data) && !is_upper(*word.data);
       name.given = rest)
    name.family = text_between(word.data, text_end(name.family));
  return text_count(whole, ',') ? (CitedName){whole} : name;
}

CitedName cited_name(const Person *person) {
  if (person_detail(person, DETAIL_ORGANIZATION).size)
    return (CitedName){person->name, .is_stated = true};
  Text whole = name_without_number(person->name), family = person_detail(person, DETAIL_FAMILY);
  return family.size ? (CitedName){whole, person_detail(person, DETAIL_GIVEN), family,
                                   person_detail(person, DETAIL_SUFFIX), true}
                     : guess_parts(whole);
}

void keywords_join(const Record *record, Buffer *out) {
  Text keywords = record->fields[FIELD_KEYWORDS];
  Text separator = text_count(keywords, ',') ? TEXT("; ") : TEXT(", ");
  while (keywords.size) {
    buffer_add(out, text_split(&keywords, '\n'));
    buffer_add(out, keywords.size ? separator : NO_TEXT);
  }
}
