#include "indexer/text/names.h"

#include "indexer/text/dates.h"

#include <utf8proc.h>

bool is_name_suffix(Text word) {
  static const char *const suffixes[] = {"jr", "sr", "jnr", "snr", "phd", "ph.d", "esq"};
  static const char *const numerals[] = {"II", "III", "IV"};
  text_drop(&word, TEXT("."));
  // "Ii" is a Japanese family name.
  return text_choice(word, suffixes, COUNT(suffixes)) >= 0 ||
         (text_choice(word, numerals, COUNT(numerals)) >= 0 && is_upper(text_last(word)));
}

static bool name_is_organization(Text name) {
  static const char *const words[] = {
      "university", "institute",  "department",    "of",       "for",          "and",
      "&",          "committee",  "association",   "society",  "center",       "centre",
      "inc",        "ltd",        "llc",           "gmbh",     "organization", "organisation",
      "council",    "consortium", "collaboration", "ministry", "foundation",   "corporation"};
  for (Text word; (word = text_next_field(&name)).size;) {
    text_drop(&word, TEXT(","));
    text_drop(&word, TEXT("."));
    if (text_choice(word, words, COUNT(words)) >= 0)
      return true;
  }
  return false;
}

static Text take_last_word(Text *name) {
  Text word = text_after_last(*name, ' ');
  *name = text_trim(text_head(*name, name->size - word.size));
  return word;
}

static bool is_particle(Text word) {
  if (!text_skip(&word, TEXT("'"))) // "van 't Hoff"
    text_skip(&word, TEXT("’"));
  return word.size && utf8proc_category(text_next_character(&word)) == UTF8PROC_CATEGORY_LL;
}

NameParts name_split(Text name) {
  NameParts parts = {.given = text_trim(name), .suffix = NO_TEXT};
  parts.family = take_last_word(&parts.given);
  if (parts.given.size && is_name_suffix(parts.family)) {
    parts.suffix = parts.family;
    text_drop(&parts.given, TEXT(","));
    parts.family = take_last_word(&parts.given);
  }
  for (Text rest = parts.given, word; is_particle(word = take_last_word(&rest)) && rest.size;
       parts.given = rest)
    parts.family = text_between(word.data, text_end(parts.family));
  return parts;
}

Text name_take_particles(Text *family) {
  Text particles = text_head(*family, 0);
  for (Text rest = *family, word; is_particle(word = text_next_field(&rest)) && rest.size;
       *family = text_trim(rest))
    particles = text_between(particles.data, text_end(word));
  return particles;
}

bool name_parse_inverted(Text name, NameParts *parts) {
  Text rest = name, family = text_trim(text_split(&rest, ',')),
       given = text_trim(text_split(&rest, ',')), suffix = text_trim(rest);
  if (is_name_suffix(given) && suffix.size) { // BibTeX's order
    Text swapped = given;
    given = suffix;
    suffix = swapped;
  }
  if (date_year(suffix).size)
    suffix = NO_TEXT;
  bool is_list = text_at(family, 1) == '.'; // "A. Abel, Z. Young"
  if (!family.size || !given.size || is_list || is_name_suffix(given) || is_digit(*given.data) ||
      (suffix.size && !is_name_suffix(suffix)) || name_is_organization(name))
    return false;
  *parts = name_find_suffix((NameParts){given, family, suffix});
  return true;
}

static Text take_suffix(Text *part) {
  Text rest = *part, before_comma = text_split(&rest, ',');
  if (text_trim(rest).size) {
    *part = text_trim(before_comma);
    return text_trim(rest);
  }
  rest = *part;
  Text word = take_last_word(&rest);
  if (!rest.size || !is_name_suffix(word))
    return NO_TEXT;
  *part = rest;
  return word;
}

NameParts name_find_suffix(NameParts parts) {
  if (!parts.suffix.size && parts.given.size)
    parts.suffix = take_suffix(&parts.family);
  if (!parts.suffix.size && parts.family.size)
    parts.suffix = take_suffix(&parts.given);
  return parts;
}

Text name_join(NameParts parts, Arena *arena) {
  return arena_join_with(arena, arena_join_with(arena, parts.given, " ", parts.family), " ",
                         parts.suffix);
}
