#include "search/verify/plain_list.h"

#include "search/verify/name_list.h"

enum { MAX_LABEL_BYTES = 40, MIN_REFERENCE_WORDS = 6 };

typedef struct {
  Text text; // without its label and the spaces around it
  Text label;
  size_t number, indent;
  bool follows_blank, has_year, starts_reference;
} Line;

typedef VECTOR(Line) Lines;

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

static Lines lines_of_list(Text text) {
  static const char *const starts[] = {"references", "bibliography", "works cited",
                                       "literature cited", "r eferences"};
  static const char *const ends[] = {"appendix", "appendices", "supplementary material"};
  Lines lines = {0};
  bool blank = false, has_heading = false;
  char line_end = text_count(text, '\n') ? '\n' : '\r';
  for (size_t number = 1; text.size; number++) {
    Text whole = text_split(&text, line_end);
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
      PUSH(lines,
           (Line){line, NO_TEXT, number, (size_t)(line.data - whole.data), blank, has_year(line)});
    }
    blank = !line.size;
  }
  return lines;
}

// Takes "[12]" or "[GGL03]", but not "[Online]".
static bool take_bracketed(Line *line) {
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
static bool take_numbered(Line *line, uint64_t *last) {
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

static bool take_bullet(Line *line) {
  bool taken = text_skip(&line->text, TEXT("•")) || text_skip(&line->text, TEXT("- ")) ||
               text_skip(&line->text, TEXT("* "));
  line->text = text_trim(line->text);
  return taken;
}

typedef enum { LABEL_BRACKETED, LABEL_NUMBERED, LABEL_BULLET, LABEL_STYLES } LabelStyle;

static bool take_label(LabelStyle style, Line *line, uint64_t *last) {
  return style == LABEL_BRACKETED  ? take_bracketed(line)
         : style == LABEL_NUMBERED ? take_numbered(line, last)
                                   : take_bullet(line);
}

// A list may start with the end of a reference that was not copied whole.
static bool mark_by_labels(Lines *lines) {
  enum { FIRST_LINES = 5 };
  for (LabelStyle style = 0; style < LABEL_STYLES; style++) {
    uint64_t last = 0;
    size_t labels = 0, first = 0;
    for (size_t i = 0; i < lines->count; i++)
      if (take_label(style, &(Line){.text = lines->items[i].text}, &last) && !labels++)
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
static bool is_a_reference(const Lines *lines, size_t first) {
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

static Layout layout_of(const Lines *lines) {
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
static bool starts_unlabelled(const Line *line, Layout layout, bool is_dated) {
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

static void mark_by_layout(Lines *lines) {
  Layout layout = layout_of(lines);
  bool is_dated = false;
  lines->items[0].starts_reference = true;
  for (Line *line = lines->items + 1; line <= &LAST(*lines); line++) {
    is_dated = line[-1].has_year || (is_dated && !line[-1].starts_reference);
    line->starts_reference = starts_unlabelled(line, layout, is_dated);
  }
  for (size_t i = 1; i < lines->count && !layout.is_hanging && !layout.is_unwrapped; i++)
    if (lines->items[i].starts_reference && !lines->items[i].follows_blank)
      lines->items[i].starts_reference = is_a_reference(lines, i);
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
  if (in_address && (is_one_of(end, "/-_") || (is_digit(next) && !is_one_of(end, ",;")) ||
                     (is_one_of(end, ".:") && (lowercase || next == '/')))) {
  } else if (end == '-' && last.size > 1) {
    text->count -= lowercase && is_letter(text_at(last, last.size - 2));
  } else if (before.size && !text_ends(before, TEXT("–")) && !text_ends(before, TEXT("\u00AD"))) {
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
  Lines lines = lines_of_list(text);
  if (lines.count && !mark_by_labels(&lines))
    mark_by_layout(&lines);
  Buffer joined = {0};
  size_t count = 0;
  for (size_t first = 0, end; first < lines.count; first = end) {
    joined.count = 0;
    for (end = first; end < lines.count && (end == first || !lines.items[end].starts_reference);)
      add_line(&joined, lines.items[end++].text);
    const Line *line = &lines.items[first];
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
