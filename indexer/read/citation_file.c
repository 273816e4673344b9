#include "indexer/read/citation_file.h"

#include "indexer/format/record.h"
#include "indexer/read/inputs.h"
#include "indexer/read/unpacker.h"
#include "indexer/text/encoding.h"

enum { MAX_LINE_BYTES = 1 << 20 };

typedef struct {
  void (*take)(void *context, Text identifier, uint32_t count);
  void *context;
  uint64_t line, rows;
  char separator;
  Buffer unquoted;
} Table;

// A DOI may have commas and semicolons of its own, so those within quotes do not count, and the
// others only if the line has no likelier separator.
static char separator_of(Text line) {
  for (const char *candidate = "\t,; "; *candidate; candidate++) {
    bool quoted = false;
    for (size_t i = 0; i < line.size; i++) {
      quoted ^= line.data[i] == '"';
      if (!quoted && line.data[i] == *candidate)
        return *candidate;
    }
  }
  return '\t';
}

// A quoted cell is appended to `unquoted`, which must have room for it.
static Text take_cell(Table *table, Text *line) {
  while (text_at(*line, 0) == ' ')
    *line = text_from(*line, 1);
  if (!text_skip(line, TEXT("\"")))
    return text_trim(text_split(line, table->separator));
  size_t start = table->unquoted.count;
  buffer_add(&table->unquoted, text_split(line, '"'));
  while (text_skip(line, TEXT("\""))) {
    buffer_add_byte(&table->unquoted, '"');
    buffer_add(&table->unquoted, text_split(line, '"'));
  }
  text_split(line, table->separator);
  return text_trim(text_from(buffer_text(&table->unquoted), start));
}

static bool is_unknown(Text cell) {
  static const char *const words[] = {"", "null", "none", "na", "n/a", "nan", "\\N", "-"};
  return text_choice(cell, words, COUNT(words)) >= 0;
}

// As spreadsheets and data frames write them too: 1234, 1234.0, 1,234 or 1.234. A count is whole,
// so three digits after a mark can only be thousands.
static bool read_count(Text cell, uint32_t *count) {
  if (!text_drop(&cell, TEXT(".00")) && !text_drop(&cell, TEXT(".0")) &&
      !text_drop(&cell, TEXT(",00")))
    text_drop(&cell, TEXT(",0"));
  uint64_t number = 0;
  for (size_t i = 0; i < cell.size; i++) {
    bool is_mark = i && (cell.size - i) % 4 == 0 && is_one_of(cell.data[i], ",. '");
    if (!is_mark && (!is_digit(cell.data[i]) ||
                     (number = number * 10 + (uint64_t)(cell.data[i] - '0')) > MAX_CITATIONS))
      return false;
  }
  *count = (uint32_t)number;
  return cell.size;
}

static bool read_line(Table *table, Text line, Error *error) {
  table->line++;
  text_skip(&line, BYTE_ORDER_MARK);
  if (!text_trim(line).size || *line.data == '#')
    return true;
  if (!table->rows)
    table->separator = separator_of(text_trim(line));
  table->unquoted.count = 0;
  RESERVE(table->unquoted, line.size);
  bool has_two_cells = text_count(line, table->separator);
  Text identifier = take_cell(table, &line), cell = take_cell(table, &line);
  uint32_t count;
  if (read_count(cell, &count)) {
    table->rows++;
    if (identifier.size && !is_unknown(identifier))
      table->take(table->context, identifier, count);
    return true;
  }
  // Headings stand before the first row, and no DOI or dblp key lacks a slash.
  return (has_two_cells && is_unknown(cell)) || (!table->rows && !text_count(identifier, '/')) ||
         FAIL(error, "expected a DOI or a key and then a count, not \"%.*s\" and \"%.*s\"",
              TEXT_ARGS(text_clip(identifier, 100)), TEXT_ARGS(text_clip(cell, 100)));
}

static bool read_lines(Table *table, Unpacker *unpacker, Buffer *text, Error *error) {
  do {
    if (!unpacker_fill(unpacker, text, MAX_LINE_BYTES, error))
      return false;
    Text lines = buffer_text(text),
         rest = unpacker_ended(unpacker) ? NO_TEXT : text_after_last(lines, '\n');
    lines.size -= rest.size;
    const char *fault = table->line ? NULL : encoding_fault(lines.size ? lines : rest);
    if (fault || (!lines.size && rest.size))
      return FAIL(error, "%s",
                  fault ? fault : "it has a line of more than 1 MiB, which is the limit");
    while (lines.size)
      if (!read_line(table, text_split(&lines, '\n'), error))
        return FAIL(error, "line %lu: %s", table->line, error->message);
    memmove(text->items, rest.data, text->count = rest.size);
  } while (!unpacker_ended(unpacker));
  return true;
}

bool citation_file_read(const char *path, Progress *progress,
                        void (*take)(void *context, Text identifier, uint32_t count), void *context,
                        Error *error) {
  Table table = {take, context};
  Buffer text = {0};
  RESERVE(text, MAX_LINE_BYTES);
  Unpacker *unpacker = unpacker_open(path, progress, error);
  bool read = (unpacker && read_lines(&table, unpacker, &text, error)) ||
              FAIL(error, "%s: %s", input_name(path), error->message);
  unpacker_close(unpacker);
  buffer_free(&text);
  buffer_free(&table.unquoted);
  return read;
}
