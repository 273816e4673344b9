#include "search/render/tex.h"

#include "indexer/text/identifier.h"
#include "indexer/text/latex.h"
#include "indexer/text/letter_forms.h"
#include "search/render/tex_defaults.h"

#include <utf8proc.h>

enum { MAX_PARTS = 8, FIRST_MARK_BELOW = 0x316, NEGATING_MARK = 0x338 };

// A character that LaTeX lacks, and one that looks the same.
static const struct {
  int32_t lacking, similar;
} lookalikes[] = {
    {0x251, 0x3B1},   {0x25B, 0x3B5},   {0x2BC, 0x2019},  {0x2DF, 0xD7},    {0x305, 0x304},
    {0x332, 0x331},   {0x391, 'A'},     {0x392, 'B'},     {0x395, 'E'},     {0x396, 'Z'},
    {0x397, 'H'},     {0x399, 'I'},     {0x39A, 'K'},     {0x39C, 'M'},     {0x39D, 'N'},
    {0x39F, 'O'},     {0x3A1, 'P'},     {0x3A4, 'T'},     {0x3A7, 'X'},     {0x3BF, 'o'},
    {0x2010, '-'},    {0x2015, 0x2014}, {0x2044, '/'},    {0x204E, 0x2217}, {0x2206, 0x394},
    {0x220A, 0x2208}, {0x2212, '-'},    {0x2236, ':'},    {0x2266, 0x2264}, {0x2267, 0x2265},
    {0x25CB, 0x25EF}, {0x25E6, 0x2218}, {0x2605, 0x22C6}, {0x2606, 0x22C6}, {0x2730, 0x22C6},
    {0x2731, 0x2217}, {0x2A1D, 0x22C8}, {0x2A7D, 0x2264}, {0x2A7E, 0x2265}, {0x3008, 0x27E8},
    {0x3009, 0x27E9},
};

static int32_t printable_lookalike(int32_t c) {
  for (size_t i = 0; c >= lookalikes[0].lacking && i < COUNT(lookalikes); i++)
    if (lookalikes[i].lacking == c)
      return lookalikes[i].similar;
  return c;
}

// Without the braces around it. False if LaTeX has no command for the character.
static bool add_command(Buffer *out, int32_t c) {
  const LatexSymbol *symbol = latex_symbol_for(c);
  const char *command = symbol ? symbol->command : latex_letter_command(c);
  if (!command && !(command = tex_default_command(c)))
    return false;
  buffer_printf(out, symbol && symbol->home == IN_MATHS ? "\\(\\%s\\)" : "\\%s", command);
  return true;
}

// BibTeX takes a command in braces for one letter, when it sorts or shortens a name.
static bool add_known(Buffer *out, int32_t c) {
  size_t start = out->count;
  c = printable_lookalike(c);
  buffer_add_byte(out, '{');
  if (c == '"') {
    buffer_add(out, TEXT("''"));
  } else if (!add_command(out, c)) {
    out->count = start;
    if (c < 0x80)
      buffer_add_byte(out, c);
    return c < 0x80;
  }
  buffer_add_byte(out, '}');
  return true;
}

static bool add_negated(Buffer *out, int32_t relation) {
  const LatexSymbol *symbol = latex_symbol_for(relation);
  if (!symbol || symbol->home != IN_MATHS)
    return false;
  buffer_printf(out, "{\\(\\not\\%s\\)}", symbol->command);
  return true;
}

// LaTeX drops the dot by itself for ì, í, î and ï. biber would turn \'{\i} into two characters
// that pdfLaTeX refuses.
static bool latex_drops_dot(const int32_t *parts, size_t count) {
  return count == 2 && is_one_of(text_at(latex_mark_command(parts[1]), 0), "`'^\"");
}

// `parts` are a character and its marks, the innermost first: ễ becomes {\~{\^{e}}}.
static bool add_accented(Buffer *out, const int32_t *parts, size_t count) {
  if (count == 2 && parts[1] == NEGATING_MARK)
    return add_negated(out, parts[0]);
  size_t start = out->count;
  bool known = true, loses_dot = false;
  buffer_add_byte(out, '{');
  for (size_t i = count - 1; i && known; i--) {
    int32_t mark = printable_lookalike(parts[i]);
    Text command = latex_mark_command(mark);
    known = command.size && mark != NEGATING_MARK;
    loses_dot |= mark < FIRST_MARK_BELOW;
    buffer_printf(out, "\\%.*s{", TEXT_ARGS(command));
  }
  int32_t base = printable_lookalike(parts[0]);
  if (base == 'i' && loses_dot && !latex_drops_dot(parts, count))
    buffer_add(out, TEXT("\\i"));
  else if (base < 0x80 && is_alnum((char)base))
    buffer_add_byte(out, base);
  else
    known = known && add_command(out, base);
  memset(buffer_extend(out, count), '}', count);
  if (!known)
    out->count = start;
  return known;
}

// The outer braces keep a style from lowering the letter's case.
static bool add_double_struck(Buffer *out, int32_t c, char letter) {
  Buffer formed = {0};
  letter_forms_add(&formed, (Text){&letter, 1}, FORM_BLACKBOARD);
  Text text = buffer_text(&formed);
  bool is_struck = text.size && text_next_character(&text) == c;
  if (is_struck)
    buffer_printf(out, "{{\\(\\mathbb{%c}\\)}}", letter);
  buffer_free(&formed);
  return is_struck;
}

// A character such as ₂, ϕ or ﬁ is written with the plain ones that it stands for.
static bool add_compatible(Buffer *out, int32_t c) {
  int32_t parts[MAX_PARTS];
  ptrdiff_t count =
      utf8proc_decompose_char(c, parts, MAX_PARTS, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
  if (count == 1 && parts[0] < 0x80 && add_double_struck(out, c, (char)parts[0]))
    return true;
  int type = utf8proc_get_property(c)->decomp_type;
  const char *script = type == UTF8PROC_DECOMP_TYPE_SUPER ? "{\\textsuperscript{"
                       : type == UTF8PROC_DECOMP_TYPE_SUB ? "{\\textsubscript{"
                                                          : NULL;
  size_t start = out->count;
  buffer_add(out, text_of(script));
  bool known = count <= MAX_PARTS;
  for (ptrdiff_t i = 0; known && i < count; i++)
    known = add_known(out, parts[i]);
  buffer_add(out, script ? TEXT("}}") : NO_TEXT);
  if (!known)
    out->count = start;
  return known;
}

static bool starts_with_mark(Text text) {
  int32_t c = text.size && !is_ascii(*text.data) ? text_next_character(&text) : 0;
  return c >= 0x300 && c <= 0x36F;
}

static bool is_invisible(int32_t c) {
  return utf8proc_get_property(c)->ignorable;
}

// Takes one character, with the marks on it, off `rest`. What LaTeX has no command for stays as it
// is, for the engines that have its script.
static void add_character(Buffer *out, Text *rest) {
  const char *start = rest->data;
  int32_t c = text_next_character(rest), parts[MAX_PARTS];
  if (!starts_with_mark(*rest) && (add_known(out, c) || is_invisible(c)))
    return;
  size_t count = (size_t)utf8proc_decompose_char(c, parts, MAX_PARTS, UTF8PROC_DECOMPOSE, NULL);
  const char *marks = rest->data;
  while (count < MAX_PARTS && starts_with_mark(*rest))
    parts[count++] = text_next_character(rest);
  if (count > 1 && add_accented(out, parts, count))
    return;
  buffer_add(out, text_between(add_compatible(out, c) ? marks : start, rest->data));
}

static bool is_plain(char c) {
  return is_alnum(c) || c == ' ' || c == '.' || c == ',' || c == ':' || c == '(' || c == ')' ||
         c == '/' || c == '-';
}

void tex_escape(Buffer *out, Text text) {
  size_t plain = 0;
  while (plain < text.size && is_plain(text.data[plain]) &&
         (text.data[plain] != '-' || text_at(text, plain + 1) != '-'))
    plain++;
  if (plain == text.size) {
    buffer_add(out, text);
    return;
  }
  Buffer printable = {0};
  buffer_add_printable(&printable, text);
  char *composed =
      text_is_ascii(text) ? NULL : (char *)utf8proc_NFC((const uint8_t *)buffer_string(&printable));
  for (Text rest = composed ? text_of(composed) : buffer_text(&printable); rest.size;) {
    char c = *rest.data, next = text_at(rest, 1);
    if (is_plain(c) && is_ascii(next))
      buffer_add(out, take_bytes(&rest, 1));
    else
      add_character(out, &rest);
    if (c == next && is_one_of(c, "-'")) // TeX would join the two into a dash or a quotation mark.
      buffer_add(out, TEXT("{}"));
  }
  free(composed);
  buffer_free(&printable);
}

static bool stays_in_link(char c) {
  return is_alnum(c) || (is_graphic(c) && !is_one_of(c, "{}\\^$\""));
}

void tex_escape_link(Buffer *out, Text link) {
  size_t plain = 0;
  while (plain < link.size && is_plain(link.data[plain]) && link.data[plain] != ' ')
    plain++;
  buffer_add(out, take_bytes(&link, plain));
  Buffer encoded = {0};
  percent_encode(link, stays_in_link, &encoded);
  EACH (c, encoded) {
    if (*c == '_' || *c == '%' || *c == '#' || *c == '&')
      buffer_add_byte(out, '\\');
    buffer_add_byte(out, *c);
  }
  buffer_free(&encoded);
}
