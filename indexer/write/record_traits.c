#include "indexer/write/record_traits.h"

#include "indexer/text/tokenizer.h"

// Whether the signs between two words end a title's head. A hyphen alone joins them.
static bool is_break(Text gap) {
  if (gap.size == 1)
    return text_at(gap, 0) == ':';
  if (text_equal(gap, TEXT("- "))) // as in "pre- and postconditions"
    return false;
  for (size_t i = 0; i < gap.size; i++)
    if (is_one_of(gap.data[i], ":?!-") || text_starts(text_from(gap, i), TEXT("—")) ||
        text_starts(text_from(gap, i), TEXT("– ")))
      return true;
  return false;
}

static void read_title(Text title, Traits *traits) {
  unsigned count = 0;
  const char *last_end = NULL;
  Tokenizer words;
  for (tokenizer_start(&words, title); tokenizer_next(&words); count++) {
    if (!count)
      traits->initial = initial_of(words.form) & 31;
    else if (last_end < words.span.data && is_break(text_between(last_end, words.span.data)))
      break;
    if (count == MAX_HEAD_WORDS)
      return;
    last_end = text_end(words.span);
  }
  traits->head_words = count & MAX_HEAD_WORDS;
}

// Takes the digits off the end of a text. 0 if there are none.
static uint64_t take_last_number(Text *text) {
  size_t start = text->size;
  while (start && is_digit(text->data[start - 1]))
    start--;
  uint64_t number;
  bool found = text_to_number(text_from(*text, start), &number);
  text->size = start;
  return found ? number : 0;
}

// Of "137-150" or "4:1-4:26". A lone number is one page, but in a journal it may be an article's.
static unsigned count_pages(Text pages, RecordType type) {
  Text start = text_head(pages, text_find(pages, TEXT("-")));
  if (start.size == pages.size)
    return type == TYPE_INPROCEEDINGS && is_digit(text_at(pages, 0));
  start = text_trim(start);
  uint64_t first = take_last_number(&start), last = take_last_number(&pages);
  return first && last >= first ? (unsigned)MIN(last - first + 1, MAX_PAGES) : 0;
}

Traits record_traits(const Record *record) {
  Traits traits = {.year = record->year ? traits_year(record->year) & (TRAIT_YEARS - 1) : 0,
                   .pages = count_pages(record->fields[FIELD_PAGES], record->type) & MAX_PAGES,
                   .has_text = record->fields[FIELD_ABSTRACT].size ||
                               record->fields[FIELD_KEYWORDS].size ||
                               record->fields[FIELD_TWIN_TEXT].size};
  read_title(record->fields[FIELD_TITLE], &traits);
  return traits;
}
