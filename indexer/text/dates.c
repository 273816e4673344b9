#include "indexer/text/dates.h"

#include "indexer/base/buffer.h"

static Text take_run(Text *text, bool (*belongs)(char)) {
  while (text->size && !belongs(*text->data))
    *text = text_from(*text, 1);
  size_t size = 0;
  while (belongs(text_at(*text, size)))
    size++;
  return take_bytes(text, size);
}

Text date_year(Text text) {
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

Text month_parse(Text text) {
  Text rest = text;
  uint64_t month;
  return text_to_number(take_run(&rest, is_digit), &month) && month <= 12 ? month_numbered(month)
                                                                          : month_named(text);
}

Text date_month(Text text) {
  uint64_t month;
  // The first of January stands for a whole year in many sources.
  if (text_starts(text_from(text, 4), TEXT("-01-01")))
    return NO_TEXT;
  bool iso = text_at(text, 4) == '-' && !is_digit(text_at(text, 7)) &&
             text_to_number(text_head(text_from(text, 5), 2), &month);
  return iso ? month_numbered(month) : month_named(text);
}
