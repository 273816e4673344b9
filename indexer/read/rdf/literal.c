#include "indexer/read/rdf/literal.h"

#include "indexer/format/record.h"

Text literal_clean(Text text, Arena *arena) {
  text = text_trim(text);
  bool broken = false;
  for (size_t i = 0; i < text.size; i++)
    broken |= (unsigned char)(text.data[i] - '\t') <= '\r' - '\t';
  if (!broken)
    return text;
  char *joined = arena_allocate(arena, text.size), *end = joined;
  for (Text word; (word = text_next_field(&text)).size;) {
    if (end > joined)
      *end++ = ' ';
    end = mempcpy(end, word.data, word.size);
  }
  return text_between(joined, end);
}

static Text take_run(Text *text, bool (*belongs)(char)) {
  while (text->size && !belongs(*text->data))
    *text = text_from(*text, 1);
  size_t size = 0;
  while (belongs(text_at(*text, size)))
    size++;
  return take_bytes(text, size);
}

Text literal_year(Text text) {
  for (Text digits; (digits = take_run(&text, is_digit)).size;) {
    uint64_t year;
    if ((digits.size == 4 || digits.size == 6 || digits.size == 8) &&
        text_to_number(text_head(digits, 4), &year) && year >= FIRST_YEAR && year <= LAST_YEAR)
      return text_head(digits, 4);
  }
  return NO_TEXT;
}

static Text month_numbered(uint64_t month) {
  static const char *const numbers[] = {"",  "1", "2", "3",  "4",  "5", "6",
                                        "7", "8", "9", "10", "11", "12"};
  return text_of(numbers[month < COUNT(numbers) ? month : 0]);
}

static Text month_named(Text text) {
  static const char *const month_names[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                            "jul", "aug", "sep", "oct", "nov", "dec"};
  for (Text word; (word = take_run(&text, is_letter)).size;) {
    int month = text_choice(text_head(word, 3), month_names, COUNT(month_names));
    if (month >= 0)
      return month_numbered((uint64_t)month + 1);
  }
  return NO_TEXT;
}

Text literal_month(Text text) {
  Text rest = text;
  uint64_t month;
  return text_to_number(take_run(&rest, is_digit), &month) && month <= 12 ? month_numbered(month)
                                                                          : month_named(text);
}

Text literal_month_of_date(Text text) {
  uint64_t month;
  // The first of January stands for a whole year in many sources.
  if (text_starts(text_from(text, 4), TEXT("-01-01")))
    return NO_TEXT;
  bool iso = text_at(text, 4) == '-' && !is_digit(text_at(text, 7)) &&
             text_to_number(text_head(text_from(text, 5), 2), &month);
  return iso ? month_numbered(month) : month_named(text);
}

Text literal_isbn(Text text) {
  bool named = text_skip(&text, TEXT("urn:isbn:")) || text_skip(&text, TEXT("isbn"));
  text_skip(&text, TEXT(":"));
  Text isbn = text_next_field(&text);
  unsigned digits = 0, sum10 = 0, sum13 = 0;
  for (size_t i = 0; i < isbn.size; i++) {
    char c = isbn.data[i];
    if (c == '-')
      continue;
    if (!is_digit(c) && to_lower(c) != 'x')
      return NO_TEXT;
    unsigned digit = is_digit(c) ? (unsigned)(c - '0') : 10;
    sum13 += digit * (digits % 2 ? 3 : 1);
    sum10 += digit * ++digits;
  }
  return (digits == 10 && (named || sum10 % 11 == 0)) ||
                 (digits == 13 && (named || sum13 % 10 == 0))
             ? isbn
             : NO_TEXT;
}

static bool is_suffix(Text text) {
  static const char *const suffixes[] = {"jr",  "sr",  "ii",   "iii", "iv",  "inc",
                                         "ltd", "llc", "gmbh", "phd", "ph.d"};
  text_drop(&text, TEXT("."));
  return text_choice(text, suffixes, COUNT(suffixes)) >= 0;
}

static bool names_a_body(Text text) {
  static const char *const words[] = {"university",  "institute", "department", "of",
                                      "for",         "and",       "&",          "committee",
                                      "association", "society",   "center",     "centre"};
  for (Text word; (word = text_next_field(&text)).size;)
    if (text_choice(word, words, COUNT(words)) >= 0)
      return true;
  return false;
}

Text literal_name(Text text, Arena *arena) {
  Text rest = text, family = text_trim(text_split(&rest, ',')),
       given = text_trim(text_split(&rest, ','));
  Text suffix = text_trim(rest);
  if (is_suffix(given) && suffix.size) { // BibTeX's order
    Text swapped = given;
    given = suffix;
    suffix = swapped;
  }
  if (literal_year(suffix).size)
    suffix = NO_TEXT;
  bool is_whole_name = text_at(family, 1) == '.'; // "A. Abel, Z. Young"
  if (!family.size || !given.size || is_whole_name || is_suffix(given) || is_digit(*given.data) ||
      (suffix.size && !is_suffix(suffix)) || names_a_body(text))
    return text;
  Text name = arena_join_with(arena, given, " ", family);
  return arena_join_with(arena, name, " ", suffix);
}

uint32_t literal_rank(Text text) {
  static const char *const words[] = {"first", "middle", "last"};
  uint64_t rank;
  text = text_trim(text);
  return text_to_number(text, &rank) ? (uint32_t)MIN(rank, MAX_PEOPLE) + 1
                                     : (uint32_t)(text_choice(text, words, COUNT(words)) + 1);
}
