#include "search/verify/list_layout.h"

#include "search/verify/name_list.h"

enum { MIN_REFERENCE_WORDS = 6 };

// Takes "[12]" or "[GGL03]", but not "[Online]".
static bool take_bracketed(ListLine *line) {
  Text rest = text_from(line->text, 1), label = text_split(&rest, ']');
  bool has_digit = false;
  for (size_t i = 0; i < MIN(label.size, MAX_LABEL_BYTES); i++)
    has_digit |= is_digit(label.data[i]);
  if (text_at(line->text, 0) != '[' || label.size > MAX_LABEL_BYTES ||
      label.size + 1 == line->text.size || !has_digit || is_one_of(text_at(rest, 0), ".,"))
    return false;
  line->label = label;
  line->text = text_trim(rest);
  return true;
}

// Takes "12.", "12)", "(12)" or "12 ". A page or a volume may also start a line, so the number
// must follow soon after the last.
static bool take_numbered(ListLine *line, uint64_t *last) {
  Text rest = line->text;
  text_skip(&rest, TEXT("("));
  Text label = text_head(rest, 0);
  while (is_digit(text_at(rest, label.size)))
    label.size++;
  rest = text_from(rest, label.size);
  bool closed = text_skip(&rest, TEXT(".")) || text_skip(&rest, TEXT(")"));
  char next = text_at(rest, 0);
  uint64_t number;
  if (!text_to_number(label, &number) || !(is_space(next) || (closed && (!next || is_upper(next)))))
    return false;
  bool follows = *last ? number == *last + 1 || (number > *last && number <= *last + 3 &&
                                                 starts_with_name(text_trim(rest)))
                       : label.size < 4;
  if (!follows)
    return false;
  *last = number;
  line->label = label;
  line->text = text_trim(rest);
  return true;
}

static bool take_bullet(ListLine *line) {
  bool taken = text_skip(&line->text, TEXT("•")) || text_skip(&line->text, TEXT("- ")) ||
               text_skip(&line->text, TEXT("* "));
  line->text = text_trim(line->text);
  return taken;
}

typedef enum { LABEL_BRACKETED, LABEL_NUMBERED, LABEL_BULLET, LABEL_STYLES } LabelStyle;

static bool take_label(LabelStyle style, ListLine *line, uint64_t *last) {
  return style == LABEL_BRACKETED  ? take_bracketed(line)
         : style == LABEL_NUMBERED ? take_numbered(line, last)
                                   : take_bullet(line);
}

// A list may start with the end of a reference that was not copied whole.
static bool mark_by_labels(ListLines *lines) {
  enum { FIRST_LINES = 5 };
  for (LabelStyle style = 0; style < LABEL_STYLES; style++) {
    uint64_t last = 0;
    size_t labels = 0, first = 0;
    for (size_t i = 0; i < lines->count; i++)
      if (take_label(style, &(ListLine){.text = lines->items[i].text}, &last) && !labels++)
        first = i;
    if (!labels || (first && (first >= FIRST_LINES || labels < 2)))
      continue;
    last = 0;
    EACH (line, *lines)
      line->starts_reference = take_label(style, line, &last);
    return true;
  }
  return false;
}

static bool is_unfinished(Text line) {
  return is_one_of(text_last(line), ",-:&") || text_ends(line, TEXT(" and"));
}

// Whether the lines from `first` up to the next start are more than a reference's end, such as
// "Morgan Kaufmann, 1994."
static bool is_a_reference(const ListLines *lines, size_t first) {
  size_t spaces = 0;
  for (size_t i = first; i < lines->count && (i == first || !lines->items[i].starts_reference); i++)
    spaces += text_count(lines->items[i].text, ' ') + 1;
  return spaces >= MIN_REFERENCE_WORDS;
}

typedef struct {
  size_t least_indent, mean_size;
  bool is_hanging;     // Lines that go on with a reference are indented.
  bool is_unwrapped;   // Each line is a reference.
  bool has_paragraphs; // Blank lines part the references, and not only the pages.
} Layout;

static Layout layout_of(const ListLines *lines) {
  size_t least = SIZE_MAX, indented = 0, dated = 0, stopped = 0, capitals = 0, blanks = 0, size = 0;
  EACH (line, *lines)
    least = MIN(least, line->indent);
  EACH (line, *lines) {
    indented += line->indent > least;
    dated += line->has_year || text_contains(line->text, TEXT("http"));
    stopped += text_last(line->text) == '.';
    capitals += is_upper(*line->text.data);
    blanks += line->follows_blank;
    size += line->text.size;
  }
  return (Layout){least, size / lines->count,
                  indented * 4 >= lines->count && lines->items[0].indent == least,
                  dated * 5 > lines->count * 4 || stopped * 10 > lines->count * 9 || !capitals,
                  blanks * 6 >= lines->count};
}

// `is_dated` tells whether the reference so far has a year, as nearly all whole ones do.
static bool starts_unlabelled(const ListLine *line, Layout layout, bool is_dated) {
  Text before = line[-1].text;
  bool is_lowercase = is_letter(*line->text.data) && !is_upper(*line->text.data);
  if (layout.is_hanging)
    return line->indent == layout.least_indent;
  if (is_unfinished(before))
    return false;
  if (layout.is_unwrapped ||
      (layout.has_paragraphs && line->follows_blank && (is_dated || !is_lowercase)))
    return true;
  bool may_end = !is_letter(text_last(before)) || text_count(text_after_last(before, ' '), '/');
  return may_end && (is_dated || before.size * 3 < layout.mean_size * 2) &&
         starts_with_name(line->text);
}

static void mark_by_layout(ListLines *lines) {
  Layout layout = layout_of(lines);
  bool is_dated = false;
  lines->items[0].starts_reference = true;
  for (ListLine *line = lines->items + 1; line <= &LAST(*lines); line++) {
    is_dated = line[-1].has_year || (is_dated && !line[-1].starts_reference);
    line->starts_reference = starts_unlabelled(line, layout, is_dated);
  }
  for (size_t i = 1; i < lines->count && !layout.is_hanging && !layout.is_unwrapped; i++)
    if (lines->items[i].starts_reference && !lines->items[i].follows_blank)
      lines->items[i].starts_reference = is_a_reference(lines, i);
}

void mark_references(ListLines *lines) {
  if (lines->count && !mark_by_labels(lines))
    mark_by_layout(lines);
}
