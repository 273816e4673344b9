#include "indexer/read/rdf/line_shape.h"

#include "indexer/read/rdf/passage.h"

void line_skip_gap(Text *line) {
  for (;;)
    if (text_at(*line, 0) == '#')
      text_split(line, '\r');
    else if (is_space(text_at(*line, 0)))
      take_bytes(line, 1);
    else if (!text_skip(line, BYTE_ORDER_MARK))
      return;
}

static bool skip_iri(Text *line) {
  const char *start = line->data, *end = text_end(*line);
  if (text_at(*line, 0) != '<')
    return false;
  char *bracket = (char *)text_end(text_split(line, '>'));
  if (bracket < end)
    iri_mend_escapes((char *)start, bracket);
  return bracket < end;
}

static void skip_word(Text *line, bool is_label) {
  for (char c; is_alnum(c = text_at(*line, 0)) || c == '-' ||
               (is_label && (is_one_of(c, "_.") || !is_ascii(c)));)
    take_bytes(line, 1);
}

static bool skip_label(Text *line) {
  const char *end = text_end(*line);
  if (!text_skip(line, TEXT("_:")))
    return false;
  const char *start = line->data;
  skip_word(line, true);
  while (line->data[-1] == '.') // It ends the statement.
    *line = text_between(line->data - 1, end);
  return line->data > start && !is_one_of(*start, "-.");
}

static bool skip_literal(Text *line) {
  if (!text_skip(line, TEXT("\"")))
    return false;
  while (line->size && *line->data != '"')
    take_bytes(line, *line->data == '\\' ? 2 : 1);
  if (!text_skip(line, TEXT("\"")))
    return false;
  if (text_skip(line, TEXT("^^")))
    return skip_iri(line);
  if (text_skip(line, TEXT("@")))
    skip_word(line, false);
  return true;
}

const char *line_take_statement(Text *line, LineShape *shape) {
  static const char *const expected[] = {
      "expected a subject, such as <IRI> or _:label", "expected a predicate, such as <IRI>",
      "expected an object, such as <IRI>, _:label or \"text\"", "expected a dot after the object",
      "expected a dot after the graph"};
  for (shape->count = 0;; shape->count++) {
    while (is_one_of(text_at(*line, 0), " \t"))
      take_bytes(line, 1);
    if (shape->count >= 3 && text_skip(line, TEXT(".")))
      return NULL;
    const char *start = line->data;
    char first = text_at(*line, 0);
    bool is_term = shape->count < COUNT(shape->terms) &&
                   (first == '"'   ? shape->count == 2 && skip_literal(line)
                    : first == '_' ? shape->count != 1 && skip_label(line)
                                   : skip_iri(line));
    if (!is_term)
      return expected[shape->count];
    shape->terms[shape->count] = text_between(start, line->data);
  }
}
