#include "indexer/read/bibtex/parser.h"

#include "indexer/base/buffer.h"
#include "indexer/text/encoding.h"

static bool ends_line(char c) {
  return c == '\n' || c == '\r';
}

static void skip_line(Text *text) {
  while (text->size && !ends_line(*text->data))
    *text = text_from(*text, 1);
}

// Within an entry, biblatex lets % start a comment. Text from web pages has no-break spaces.
static void skip_blanks(Text *text) {
  while (text->size)
    if (is_space(*text->data))
      *text = text_from(*text, 1);
    else if (*text->data == '%')
      skip_line(text);
    else if (is_ascii(*text->data) || !text_skip(text, TEXT("\xC2\xA0")))
      break;
}

static bool skip_sign(Text *text, char sign) {
  skip_blanks(text);
  bool found = text_at(*text, 0) == sign;
  *text = text_from(*text, found);
  return found;
}

static Text take_name(Text *text) {
  static const bool ends_name[256] = {['"'] = 1, ['#'] = 1, ['%'] = 1, ['('] = 1, [')'] = 1,
                                      [','] = 1, ['='] = 1, ['{'] = 1, ['}'] = 1, ['@'] = 1};
  size_t size = 0;
  for (unsigned char c; (c = (unsigned char)text_at(*text, size)) > ' ' && !ends_name[c]; size++)
    if (c == 0xC2 && text_at(*text, size + 1) == '\xA0')
      break;
  return take_bytes(text, size);
}

// In "M\"uller", BibTeX would end the string at the accent, which nobody means.
static bool is_umlaut(Text text, size_t quote) {
  char next = text_at(text, quote + 1);
  return text.data[quote - 1] == '\\' && (is_letter(next) || next == '{' || next == '\\');
}

// Takes a string off a text that starts with its opening delimiter. As in BibTeX, a brace counts
// even after a backslash. On failure the text is left at the fault.
static bool take_string(Text *text, char closer, Text *inside) {
  static const bool matters[256] = {['{'] = 1, ['}'] = 1, ['"'] = 1, [')'] = 1};
  size_t end = 1;
  for (size_t depth = 0; end < text->size; end++) {
    char c = text->data[end];
    if (!matters[(unsigned char)c])
      continue;
    if (!depth && (c == '}' || (c == closer && !(c == '"' && is_umlaut(*text, end)))))
      break;
    depth += (size_t)((c == '{') - (c == '}'));
  }
  *inside = text_from(take_bytes(text, end), 1);
  return text_at(*text, 0) == closer && take_bytes(text, 1).size;
}

static bool take_part(Text *text, Text *part, bool *is_macro) {
  char first = text_at(*text, 0);
  *is_macro = first != '{' && first != '"' && !is_digit(first);
  if (first == '{' || first == '"')
    return take_string(text, first == '{' ? '}' : '"', part);
  *part = take_name(text);
  return part->size;
}

bool bib_take_part(Text *source, Text *part, bool *is_macro) {
  if (skip_sign(source, '#'))
    skip_blanks(source);
  return take_part(source, part, is_macro);
}

static bool fail(BibEntry *entry, const char *place, const char *problem) {
  entry->problem = problem;
  entry->problem_at = place;
  return false;
}

static bool take_value(Text *text, BibEntry *entry, Text *source) {
  skip_blanks(text);
  *source = text_head(*text, 0);
  if (is_one_of(text_at(*text, 0), ",})"))
    return true;
  do {
    skip_blanks(text);
    const char *start = text->data;
    Text part;
    bool is_macro;
    if (!take_part(text, &part, &is_macro))
      return fail(entry, start,
                  is_macro ? "a value is missing" : "a value's braces or quotes do not match");
    *source = text_between(source->data, text->data);
  } while (skip_sign(text, '#'));
  return true;
}

// Some databases export names such as "Article Number".
static Text take_field_name(Text *text) {
  Text name = take_name(text);
  for (Text word = name; word.size && text_at(*text, 0) == ' ';) {
    while (text_at(*text, 0) == ' ')
      *text = text_from(*text, 1);
    if ((word = take_name(text)).size)
      name = text_between(name.data, text->data);
  }
  return name;
}

static bool take_fields(Text *text, char closer, BibEntry *entry) {
  for (bool separated = true;; separated = false) {
    const char *last_end = text->data;
    while (skip_sign(text, ','))
      separated = true;
    if (skip_sign(text, closer))
      return true;
    if (!text->size || *text->data == '@')
      return fail(entry, entry->span.data, "the entry is never closed");
    if (!separated)
      return fail(entry, entry->fields.count ? text_end(LAST(entry->fields).source) : last_end,
                  "a comma is missing after a value");
    BibField field = {take_field_name(text)};
    if (!field.name.size || !skip_sign(text, '='))
      return fail(entry, field.name.data, "a field should have the form `name = {value}`");
    if (!take_value(text, entry, &field.source))
      return false;
    PUSH(entry->fields, field);
  }
}

// Reference managers write keys with spaces in them, empty keys, and none at all.
static Text take_key(Text *text, char closer) {
  skip_blanks(text);
  size_t size = 0, depth = 0;
  for (char c; (c = text_at(*text, size)) && c != ',' && !ends_line(c) && (depth || c != closer);
       size++) {
    if (c == '=' &&
        is_one_of(text_at(text_trim(text_head(text_from(*text, size + 1), 80)), 0), "{\""))
      return text_head(*text, 0);
    if (c == '%' && is_space(text_at(*text, size - 1)))
      break;
    depth += (size_t)((c == '{') - (depth && c == '}'));
  }
  return text_trim(take_bytes(text, size));
}

// Takes "@type" and the space after it, if an opening delimiter follows.
static Text take_type(Text *text) {
  Text rest = text_from(*text, 1);
  while (is_one_of(text_at(rest, 0), " \t"))
    rest = text_from(rest, 1);
  size_t size = 0;
  while (is_letter(text_at(rest, size)) ||
         (size && (is_digit(text_at(rest, size)) || is_one_of(text_at(rest, size), "_-"))))
    size++;
  Text type = take_bytes(&rest, size);
  while (is_space(text_at(rest, 0)))
    rest = text_from(rest, 1);
  if (!size || !is_one_of(text_at(rest, 0), "{("))
    return NO_TEXT;
  *text = rest;
  return type;
}

// The offset of the next entry that starts a line or follows a closing brace, or text.size.
static size_t find_entry(Text text, size_t from) {
  for (size_t at = from; (at += text_find(text_from(text, at), TEXT("@"))) < text.size; at++) {
    Text before = text_head(text, at), here = text_from(text, at);
    while (is_one_of(text_last(before), " \t") || text_ends(before, BYTE_ORDER_MARK))
      before.size -= is_ascii(text_last(before)) ? 1 : BYTE_ORDER_MARK.size;
    if ((!before.size || is_one_of(text_last(before), "\n\r}")) && take_type(&here).size)
      return at;
  }
  return text.size;
}

bool bib_has_entry(Text source) {
  return find_entry(source, 0) < source.size;
}

static size_t next_entry(BibParser *parser) {
  if (parser->next_entry <= parser->at)
    parser->next_entry = find_entry(parser->source, parser->at + 1);
  return parser->next_entry;
}

// The part of the source in which the entry at the parser's place must end. A file of unclosed
// braces would take quadratic time, so after many of them an entry must end before the next starts.
static Text window_of(BibParser *parser) {
  bool wary = parser->wasted > 4 * (parser->at + MAX_ENTRY_BYTES);
  Text source = text_head(parser->source, wary ? next_entry(parser) : SIZE_MAX);
  return text_head(text_from(source, parser->at), MAX_ENTRY_BYTES);
}

// "@article key, title = ...", but not an address or an annotation in the text between entries.
static bool lacks_opener(Text text) {
  static const char *const types[] = {"@article", "@inproceedings", "@book",      "@incollection",
                                      "@misc",    "@techreport",    "@phdthesis", "@proceedings"};
  text = text_head(text, 200);
  Text type = text_next_field(&text), line = text_split(&text, '\n');
  line = text_split(&line, '@');
  return text_choice(type, types, COUNT(types)) >= 0 && text_last(text_trim(line)) == ',';
}

// Reads what starts at an @. False if that is a comment or no entry.
static bool read_entry(BibParser *parser, BibEntry *entry) {
  Text window = window_of(parser), rest = window;
  *entry = (BibEntry){.span = window,
                      .type = take_type(&rest),
                      .key = text_head(window, 0),
                      .fields = entry->fields};
  entry->fields.count = 0;
  char closer = text_at(rest, 0) == '(' ? ')' : '}';
  bool is_comment = text_equal_caseless(entry->type, TEXT("comment")) ||
                    text_equal_caseless(entry->type, TEXT("preamble"));
  bool read;
  if (!entry->type.size) {
    is_comment = !is_letter(text_at(window, 1)) || !lacks_opener(window);
    read = fail(entry, window.data, "a brace is missing after the entry's type");
  } else if (is_comment) {
    read = take_string(&rest, closer, &(Text){0});
  } else {
    rest = text_from(rest, 1);
    if (text_equal_caseless(entry->type, TEXT("string")))
      entry->kind = BIB_STRING;
    else
      entry->key = take_key(&rest, closer);
    read = take_fields(&rest, closer, entry);
  }
  size_t size = window.size - rest.size;
  if (!read) {
    parser->wasted += size;
    parser->met_end |= rest.data == text_end(parser->source);
    if (size == MAX_ENTRY_BYTES)
      fail(entry, window.data, "the entry is never closed, or is longer than the limit of 4 MiB");
    size = is_comment && !entry->type.size ? 1 : next_entry(parser) - parser->at;
    entry->kind = BIB_BROKEN;
  }
  entry->span.size = size;
  parser->at += size;
  return !is_comment;
}

static void check_encoding(BibEntry *entry) {
  if (text_is_utf8(entry->span))
    return;
  Text rest = entry->span, line;
  while (text_is_utf8(line = text_split(&rest, '\n')))
    continue;
  entry->kind = BIB_NOT_UTF8;
  fail(entry, line.data, encoding_fault_of_bytes(line));
}

bool bib_next(BibParser *parser, BibEntry *entry) {
  while (parser->at < parser->source.size) {
    Text rest = text_from(parser->source, parser->at);
    char before = text_at(parser->source, parser->at - 1);
    if (*rest.data == '%' && !is_alnum(before)) {
      skip_line(&rest);
      parser->at = parser->source.size - rest.size;
    } else if (*rest.data != '@' || is_alnum(before)) {
      parser->at++;
    } else if (read_entry(parser, entry)) {
      check_encoding(entry);
      return true;
    }
  }
  return false;
}

size_t bib_line(BibParser *parser, const char *place) {
  size_t offset = (size_t)(place - parser->source.data);
  size_t from = MIN(offset, parser->counted), to = MAX(offset, parser->counted), breaks = 0;
  for (size_t i = from; i < to; i++)
    breaks += parser->source.data[i] == '\n' ||
              (parser->source.data[i] == '\r' && text_at(parser->source, i + 1) != '\n');
  parser->lines = offset == to ? parser->lines + breaks : parser->lines - breaks;
  parser->counted = offset;
  return parser->lines + 1;
}

size_t bib_whole_size(Text source) {
  BibParser parser = {.source = source};
  BibEntry entry = {0};
  size_t size = 0;
  while (bib_next(&parser, &entry) && !parser.met_end && parser.at < source.size)
    size = parser.at;
  free(entry.fields.items);
  return size;
}
