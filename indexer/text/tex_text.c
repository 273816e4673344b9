#include "indexer/text/tex_text.h"

#include "indexer/text/letter_forms.h"
#include "indexer/text/tex_syntax.h"

#include <utf8proc.h>

// Commands that are nested deeper than this print nothing.
enum { MAX_DEPTH = 24 };

typedef struct {
  Buffer out;
  unsigned depth;
  bool in_single_quotes;
} Printer;

static void print(Printer *printer, Text tex, bool maths);

static char last_printed(const Printer *printer) {
  return text_last(buffer_text(&printer->out));
}

static void print_space(Printer *printer) {
  if (printer->out.count && last_printed(printer) != ' ')
    buffer_add_byte(&printer->out, ' ');
}

static void skip_spaces(Text *tex) {
  while (is_space(text_at(*tex, 0)))
    *tex = text_from(*tex, 1);
}

// What the next argument prints. The caller frees it.
static Buffer print_aside(Printer *printer, Text *tex, bool maths) {
  Printer aside = {.depth = printer->depth};
  print(&aside, text_trim(tex_take_argument(tex)), maths);
  return aside.out;
}

// The letter and the mark become one character, where Unicode has one.
static void print_marked(Printer *printer, int32_t letter, int32_t mark) {
  Buffer pair = {0};
  buffer_add_character(&pair, letter == 0x131 ? 'i' : letter == 0x237 ? 'j' : letter); // \i, \j
  buffer_add_character(&pair, mark);
  char *composed = (char *)utf8proc_NFC((const uint8_t *)buffer_string(&pair));
  buffer_add(&printer->out, composed ? text_of(composed) : buffer_text(&pair));
  free(composed);
  buffer_free(&pair);
}

static void print_accented(Printer *printer, TexCommand accent, Text *tex) {
  Buffer base = print_aside(printer, tex, false);
  Text rest = buffer_text(&base);
  if (rest.size)
    print_marked(printer, text_next_character(&rest), accent.character);
  else if (!is_letter(*accent.name.data)) // \~{}
    buffer_add(&printer->out, accent.name);
  buffer_add(&printer->out, rest);
  buffer_free(&base);
}

// "x" and "12" stand alone, but "n+1" needs brackets.
static void print_operand(Printer *printer, Text operand) {
  bool compound = false;
  for (size_t i = 1; i < operand.size; i++)
    compound |= is_one_of(operand.data[i], " +-/,=");
  buffer_printf(&printer->out, compound ? "(%.*s)" : "%.*s", TEXT_ARGS(operand));
}

// Raised or lowered letters where Unicode has them. Otherwise maths shows the sign: "L_∞".
static void print_script(Printer *printer, LetterForm form, Text *tex, bool maths) {
  Buffer printed = print_aside(printer, tex, maths);
  Text script = buffer_text(&printed);
  bool is_word = is_letter(text_at(script, 0)) && is_letter(text_at(script, 1)); // 21st
  if (text_equal(script, TEXT("∘"))) {
    buffer_add(&printer->out, TEXT("°"));
  } else if (is_word || !letter_forms_add(&printer->out, script, form)) {
    bool is_raised_already = text_contains(TEXT("* ∗ ′ † ® ™"), script);
    if (maths && !is_raised_already && !(is_word && is_digit(last_printed(printer))))
      buffer_add_byte(&printer->out, form == FORM_SUPERSCRIPT ? '^' : '_');
    if (maths)
      print_operand(printer, script);
    else
      buffer_add(&printer->out, script);
  }
  buffer_free(&printed);
}

static void print_operand_of(Printer *printer, Text *tex) {
  Buffer operand = print_aside(printer, tex, true);
  print_operand(printer, buffer_text(&operand));
  buffer_free(&operand);
}

static void print_blackboard(Printer *printer, Text *tex) {
  Buffer letters = print_aside(printer, tex, true);
  if (!letter_forms_add(&printer->out, buffer_text(&letters), FORM_BLACKBOARD))
    buffer_add(&printer->out, buffer_text(&letters));
  buffer_free(&letters);
}

static void print_verbatim(Printer *printer, Text *tex) {
  char fence = text_at(*tex, 0);
  bool fenced = is_one_of(fence, "|+!\"=/"); // \verb|x|
  *tex = text_from(*tex, fenced);
  Text inside = fenced ? text_split(tex, fence) : tex_take_argument(tex);
  for (size_t i = 0; i < inside.size; i++)
    if (is_space(inside.data[i]))
      print_space(printer);
    else
      buffer_add_byte(&printer->out, inside.data[i]);
}

static void print_between(Printer *printer, const char *open, Text *tex, const char *close) {
  text_skip(tex, TEXT("*"));
  buffer_add(&printer->out, text_of(open));
  print(printer, tex_take_argument(tex), false);
  buffer_add(&printer->out, text_of(close));
}

// A command of the user's own most likely styles its argument, or else prints a name like its own.
static void print_name(Printer *printer, TexCommand command, Text *tex, bool maths) {
  bool has_argument = text_at(*tex, 0) == '{' && text_at(*tex, 1) != '}';
  if (command.action == TEX_UNKNOWN && has_argument && is_letter(text_at(command.name, 0)))
    return;
  if (maths && is_alnum(last_printed(printer)))
    print_space(printer);
  buffer_add(&printer->out, command.name);
  if (maths && has_argument)
    print_space(printer);
}

static void skip_length(Text *tex) {
  static const char *const units[] = {"pt", "em", "ex", "mm", "cm", "in", "mu"};
  while (is_one_of(text_at(*tex, 0), " +-.0123456789"))
    *tex = text_from(*tex, 1);
  if (text_choice(text_head(*tex, 2), units, COUNT(units)) >= 0)
    *tex = text_from(*tex, 2);
}

static void print_command(Printer *printer, Text *tex, bool maths) {
  TexCommand command = tex_take_command(tex);
  // TeX passes over the spaces after a command. Those who write `\alpha helix` do not mean it to.
  bool ends_in_letter = is_letter(text_at(command.name, 0));
  switch (command.action) {
  case TEX_ACCENT:
    print_accented(printer, command, tex);
    break;
  case TEX_LETTER:
  case TEX_SYMBOL:
    buffer_add_character(&printer->out, command.character);
    if (command.action == TEX_LETTER || text_starts(command.name, TEXT("text")) ||
        (ends_in_letter && !maths && command.character < 0x80))
      skip_spaces(tex);
    break;
  case TEX_UNKNOWN:
  case TEX_WORD:
    print_name(printer, command, tex, maths);
    break;
  case TEX_SPACE:
    print_space(printer);
    break;
  case TEX_SILENT:
    if (ends_in_letter)
      skip_spaces(tex);
    break;
  case TEX_HIDE:
    text_skip(tex, TEXT("*"));
    tex_take_argument(tex);
    break;
  case TEX_TEXT:
  case TEX_MATHS:
    print(printer, tex_take_argument(tex), command.action == TEX_MATHS);
    break;
  case TEX_VERBATIM:
    print_verbatim(printer, tex);
    break;
  case TEX_QUOTE:
    print_between(printer, "“", tex, "”");
    break;
  case TEX_CITE:
    print_between(printer, "[", tex, "]");
    break;
  case TEX_SUPERSCRIPT:
  case TEX_SUBSCRIPT:
    print_script(printer, command.action == TEX_SUBSCRIPT ? FORM_SUBSCRIPT : FORM_SUPERSCRIPT, tex,
                 false);
    break;
  case TEX_BLACKBOARD:
    print_blackboard(printer, tex);
    break;
  case TEX_FRACTION:
    print_operand_of(printer, tex);
    buffer_add_byte(&printer->out, '/');
    print_operand_of(printer, tex);
    break;
  case TEX_ROOT:
    buffer_add(&printer->out, TEXT("√"));
    print_operand_of(printer, tex);
    break;
  case TEX_KERN:
    skip_length(tex);
    break;
  }
}

// Dashes and quotation marks.
static bool print_ligature(Printer *printer, Text *tex) {
  static const char *const ligatures[][2] = {{"---", "—"}, {"--", "–"}, {"``", "“"}, {"{''}", "\""},
                                             {"''", "”"},  {"?`", "¿"}, {"!`", "¡"}, {"`", "‘"}};
  for (size_t i = 0; i < COUNT(ligatures); i++)
    if (*ligatures[i][0] == *tex->data && text_skip(tex, text_of(ligatures[i][0]))) {
      buffer_add(&printer->out, text_of(ligatures[i][1]));
      printer->in_single_quotes |= i == COUNT(ligatures) - 1;
      return true;
    }
  if (!printer->in_single_quotes || is_letter(text_at(*tex, 1)) || !text_skip(tex, TEXT("'")))
    return false;
  buffer_add(&printer->out, TEXT("’"));
  printer->in_single_quotes = false;
  return true;
}

// The length of the start that prints as it is written.
static size_t plain_size(Text tex) {
  static const bool special[256] = {
      ['\\'] = 1, ['{'] = 1,  ['}'] = 1,  ['$'] = 1,  ['~'] = 1, ['^'] = 1, ['_'] = 1,
      ['`'] = 1,  ['\''] = 1, ['?'] = 1,  ['!'] = 1,  ['-'] = 1, [' '] = 1, ['\t'] = 1,
      ['\n'] = 1, ['\v'] = 1, ['\f'] = 1, ['\r'] = 1, [0] = 1};
  size_t size = 0;
  for (; size < tex.size; size++) {
    char c = tex.data[size];
    if (special[(unsigned char)c] &&
        !((c == ' ' || c == '-') && size && is_alnum(text_at(tex, size + 1))))
      break;
  }
  return size;
}

static void print(Printer *printer, Text tex, bool maths) {
  if (printer->depth == MAX_DEPTH)
    return;
  printer->depth++;
  while (tex.size) {
    buffer_add(&printer->out, take_bytes(&tex, plain_size(tex)));
    char c = text_at(tex, 0);
    Text inside;
    if (!tex.size || (!maths && print_ligature(printer, &tex)))
      continue;
    if ((c == '$' || c == '\\') && tex_take_maths(&tex, &inside)) {
      print(printer, text_trim(inside), true);
    } else if (c == '\\') {
      print_command(printer, &tex, maths);
    } else {
      tex = text_from(tex, 1);
      if (maths && (c == '^' || c == '_'))
        print_script(printer, c == '^' ? FORM_SUPERSCRIPT : FORM_SUBSCRIPT, &tex, true);
      else if (is_space(c) || c == '~')
        print_space(printer);
      else if (c && c != '{' && c != '}')
        buffer_add_byte(&printer->out, c);
    }
  }
  printer->depth--;
}

Text tex_to_text(Text tex, Arena *arena) {
  if (plain_size(tex) == tex.size)
    return tex;
  Printer printer = {0};
  print(&printer, tex, false);
  Text text = arena_copy(arena, text_trim(buffer_text(&printer.out)));
  buffer_free(&printer.out);
  return text;
}
