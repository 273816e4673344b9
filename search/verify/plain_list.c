#include "search/verify/plain_list.h"

#include "search/verify/list_layout.h"
#include "search/verify/words.h"

static bool has_year(Text text) {
  for (size_t i = 0, digits = 0; i <= text.size; i++) {
    bool digit = is_digit(text_at(text, i));
    if (!digit && digits == 4 && word_year(&(Word){.key = {text.data + i - 4, 4}}))
      return true;
    digits = digit ? digits + 1 : 0;
  }
  return false;
}

// Such as "References", "7. REFERENCES" or "## Bibliography".
static bool is_heading(Text line, const char *const *headings, size_t count) {
  while (is_one_of(text_at(line, 0), "#*. 0123456789"))
    line = text_from(line, 1);
  while (is_one_of(text_last(line), ":*"))
    line.size--;
  return text_choice(line, headings, count) >= 0;
}

// The raised plus of "[GBT+05]" may end a line.
static bool is_cut_label(Text line) {
  return text_at(line, 0) == '[' && text_last(line) == '+' && line.size < MAX_LABEL_BYTES;
}

static ListLines lines_of_list(Text text) {
  // pdftotext puts a space after the first letter of a word in small capitals.
  static const char *const starts[] = {"references", "bibliography", "works cited",
                                       "literature cited", "r eferences"};
  static const char *const ends[] = {"appendix", "appendices", "supplementary material"};
  ListLines lines = {0};
  bool blank = false, has_heading = false;
  for (size_t number = 1; text.size; number++) {
    Text whole = text_split(&text, '\n');
    text_skip(&whole, TEXT("\f"));
    Text line = text_trim(whole);
    uint64_t page;
    if (is_heading(line, starts, COUNT(starts))) { // It may head each later page too.
      lines.count = has_heading && lines.count && LAST(lines).has_year ? lines.count : 0;
      has_heading = true;
    } else if (has_heading && lines.count && is_heading(line, ends, COUNT(ends))) {
      break;
    } else if (lines.count && is_cut_label(LAST(lines).text)) {
      LAST(lines).text = text_between(LAST(lines).text.data, text_end(line));
      LAST(lines).has_year = has_year(line);
    } else if (line.size && !(line.size <= 3 && text_to_number(line, &page))) {
      PUSH(lines, (ListLine){line, NO_TEXT, number, (size_t)(line.data - whole.data), blank,
                             has_year(line)});
    }
    blank = !line.size;
  }
  return lines;
}

// Joins a line to the one before, mending a word or an address that the break has cut.
static void add_line(Buffer *text, Text line) {
  enum { LONGEST_ADDRESS = 300 };
  Text before = buffer_text(text);
  Text last =
      text_after_last(text_from(before, MAX(before.size, LONGEST_ADDRESS) - LONGEST_ADDRESS), ' ');
  char next = text_at(line, 0), end = text_last(before);
  bool lowercase = is_letter(next) && !is_upper(next);
  bool in_address = text_contains(last, TEXT("http")) || text_contains(last, TEXT("doi")) ||
                    text_starts(last, TEXT("10.")) || text_contains(last, TEXT("arXiv:"));
  bool address_goes_on =
      in_address && (is_one_of(end, "/-_") || (is_digit(next) && !is_one_of(end, ",;")) ||
                     (is_one_of(end, ".:") && (lowercase || next == '/')));
  if (!address_goes_on && end == '-' && last.size > 1) {
    text->count -= lowercase && is_letter(text_at(last, last.size - 2));
  } else if (!address_goes_on && before.size && !text_ends(before, TEXT("–")) &&
             !text_ends(before, TEXT("\u00AD"))) {
    buffer_add_byte(text, ' ');
  }
  for (Text field; (field = text_next_field(&line)).size;) {
    buffer_add(text, field);
    buffer_add(text, line.size ? TEXT(" ") : NO_TEXT);
  }
}

// A clipboard may lose the line breaks. This takes what stands before the label after `label`.
static Text take_until_next_label(Text *text, Text *label, Arena *arena) {
  uint64_t number;
  Text whole = *text, next = NO_TEXT;
  if (text_to_number(*label, &number)) {
    next = arena_copy(arena, text_of_number(number + 1, &(Digits){0}));
    Text marker = arena_join(arena, arena_join(arena, TEXT(" ["), next), TEXT("] "));
    whole.size = text_find(*text, marker);
    *text = text_from(*text, whole.size + marker.size);
  } else {
    *text = NO_TEXT;
  }
  *label = next;
  return whole;
}

static Text without_spaces(Text label, Arena *arena) {
  Text joined = NO_TEXT;
  for (Text part; (part = text_next_field(&label)).size;)
    joined = arena_join(arena, joined, part);
  return joined;
}

void plain_list_read(Text text, Arena *arena, References *references) {
  ListLines lines = lines_of_list(text);
  mark_references(&lines);
  Buffer joined = {0};
  size_t count = 0;
  for (size_t first = 0, end; first < lines.count; first = end) {
    joined.count = 0;
    for (end = first; end < lines.count && (end == first || !lines.items[end].starts_reference);)
      add_line(&joined, lines.items[end++].text);
    const ListLine *line = &lines.items[first];
    Text rest = arena_copy(arena, buffer_text(&joined)), label = line->label;
    while (rest.size && line->starts_reference && references->count <= MAX_REFERENCES) {
      count++;
      Text id = label.size ? without_spaces(label, arena)
                           : arena_copy(arena, text_of_number(count, &(Digits){0}));
      PUSH(*references, (Reference){id, line->number, take_until_next_label(&rest, &label, arena)});
    }
  }
  buffer_free(&joined);
  free(lines.items);
}
