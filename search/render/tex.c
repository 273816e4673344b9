#include "search/render/tex.h"

#include "indexer/text/identifier.h"
#include "indexer/text/latex.h"

#include <utf8proc.h>

// BibTeX counts braces even after a backslash, so they get names.
static const struct {
  int32_t character;
  const char *tex;
} symbols[] = {
    {'&', "{\\&}"},
    {'%', "{\\%}"},
    {'_', "{\\_}"},
    {'#', "{\\#}"},
    {'$', "{\\$}"},
    {'{', "{\\textbraceleft}"},
    {'}', "{\\textbraceright}"},
    {'\\', "{\\textbackslash}"},
    {'~', "{\\textasciitilde}"},
    {'^', "{\\textasciicircum}"},
    {'<', "{\\textless}"},
    {'>', "{\\textgreater}"},
    {'|', "{\\textbar}"},
    {'"', "{''}"},
    {0xA0, "~"},
    {0xAB, "``"},
    {0xBB, "''"},
    {0xD0, "D"},
    {0xD7, "{\\(\\times\\)}"},
    {0xDE, "Th"},
    {0xF0, "d"},
    {0xFE, "th"},
    {0x110, "D"},
    {0x111, "d"},
    {0x126, "H"},
    {0x127, "h"},
    {0x259, "e"},
    {0x2010, "-"},
    {0x2011, "-"},
    {0x2013, "--"},
    {0x2014, "---"},
    {0x2018, "`"},
    {0x2019, "'"},
    {0x201C, "``"},
    {0x201D, "''"},
    {0x201E, "``"},
    {0x2026, "{\\ldots}"},
    {0x2032, "'"},
    {0x2044, "/"},
    {0x2113, "{\\(\\ell\\)}"},
    {0x2190, "{\\(\\leftarrow\\)}"},
    {0x2192, "{\\(\\rightarrow\\)}"},
    {0x2194, "{\\(\\leftrightarrow\\)}"},
    {0x21D2, "{\\(\\Rightarrow\\)}"},
    {0x2200, "{\\(\\forall\\)}"},
    {0x2202, "{\\(\\partial\\)}"},
    {0x2203, "{\\(\\exists\\)}"},
    {0x2208, "{\\(\\in\\)}"},
    {0x2211, "{\\(\\sum\\)}"},
    {0x2212, "-"},
    {0x2217, "*"},
    {0x221A, "{\\(\\surd\\)}"},
    {0x221E, "{\\(\\infty\\)}"},
    {0x2227, "{\\(\\wedge\\)}"},
    {0x2228, "{\\(\\vee\\)}"},
    {0x2229, "{\\(\\cap\\)}"},
    {0x222A, "{\\(\\cup\\)}"},
    {0x223C, "{\\(\\sim\\)}"},
    {0x2248, "{\\(\\approx\\)}"},
    {0x2260, "{\\(\\neq\\)}"},
    {0x2264, "{\\(\\leq\\)}"},
    {0x2265, "{\\(\\geq\\)}"},
    {0x2286, "{\\(\\subseteq\\)}"},
    {0x2295, "{\\(\\oplus\\)}"},
    {0x2297, "{\\(\\otimes\\)}"},
    {0x22C5, "{\\(\\cdot\\)}"},
};

static bool add_greek(Buffer *out, int32_t c) {
  static const char *const names[] = {
      "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta", "eta",  "theta", "iota",
      "kappa", "lambda", "mu",      "nu",    "xi",      NULL,   "pi",   "rho",   "varsigma",
      "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",  "omega"};
  static const char like_latin[] = "AB  EZH IK MN O P  T  X  "; // capitals that TeX has no name for
  bool capital = c >= 0x391 && c <= 0x3A9;
  size_t letter = (size_t)(c - (capital ? 0x391 : 0x3B1));
  if (letter >= COUNT(names))
    return false;
  if (capital ? like_latin[letter] != ' ' : !names[letter])
    buffer_add_byte(out, capital ? like_latin[letter] : 'o');
  else if (names[letter])
    buffer_printf(out, "{\\(\\%c%s\\)}", capital ? to_upper(*names[letter]) : *names[letter],
                  names[letter] + 1);
  return true;
}

static bool add_accented(Buffer *out, int32_t c) {
  int32_t parts[4];
  ptrdiff_t count = utf8proc_decompose_char(c, parts, COUNT(parts), UTF8PROC_DECOMPOSE, NULL);
  if (count < 2 || count > 3 || parts[0] >= 0x80 || !is_letter((char)parts[0]))
    return false;
  // The ogonek is missing from TeX's default fonts, and so is left out like the marks it has no
  // name for.
  char command = latex_accent_command(parts[1]);
  if (!command || command == 'k')
    buffer_add_byte(out, parts[0]);
  else
    buffer_printf(out, "{\\%c{%s%c}}", command, parts[0] == 'i' && parts[1] < 0x316 ? "\\" : "",
                  parts[0]);
  return true;
}

static bool add_known(Buffer *out, int32_t c) {
  for (size_t i = 0; i < COUNT(symbols); i++)
    if (symbols[i].character == c) {
      buffer_add(out, text_of(symbols[i].tex));
      return true;
    }
  if (c < 0x80)
    buffer_add_byte(out, c);
  else if (latex_letter_command(c))
    buffer_printf(out, "{\\%s}", latex_letter_command(c));
  else // A mark that is left over after composing is dropped.
    return (c >= 0x300 && c <= 0x36F) || add_accented(out, c) || add_greek(out, c);
  return true;
}

// pdfLaTeX stops at a character such as ℝ, ₂ or ϕ, so it gets the plain ones that this stands for.
static bool add_decomposed(Buffer *out, int32_t c) {
  int32_t parts[4];
  ptrdiff_t count =
      utf8proc_decompose_char(c, parts, COUNT(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
  int type = utf8proc_get_property(c)->decomp_type;
  const char *script = type == UTF8PROC_DECOMP_TYPE_SUPER ? "{\\textsuperscript{"
                       : type == UTF8PROC_DECOMP_TYPE_SUB ? "{\\textsubscript{"
                                                          : NULL;
  size_t start = out->count;
  buffer_add(out, text_of(script));
  bool known = count <= (ptrdiff_t)COUNT(parts);
  for (ptrdiff_t i = 0; known && i < count; i++)
    known = add_known(out, parts[i]);
  buffer_add(out, script ? TEXT("}}") : NO_TEXT);
  if (!known)
    out->count = start;
  return known;
}

// LaTeX knows the rest of Latin-1 by itself.
static void add_character(Buffer *out, int32_t c) {
  if (!add_known(out, c) && (c <= 0xFF || !add_decomposed(out, c)))
    buffer_add_character(out, c);
}

void tex_escape(Buffer *out, Text text) {
  Buffer printable = {0};
  buffer_add_printable(&printable, text);
  char *composed =
      text_is_ascii(text) ? NULL : (char *)utf8proc_NFC((const uint8_t *)buffer_string(&printable));
  for (Text rest = composed ? text_of(composed) : buffer_text(&printable); rest.size;)
    if (is_alnum(*rest.data) || *rest.data == ' ')
      buffer_add(out, take_bytes(&rest, 1));
    else
      add_character(out, text_next_character(&rest));
  free(composed);
  buffer_free(&printable);
}

static bool stays_in_link(char c) {
  return is_graphic(c) && !is_one_of(c, "{}\\^~$\"");
}

void tex_escape_link(Buffer *out, Text link) {
  Buffer encoded = {0};
  percent_encode(link, stays_in_link, &encoded);
  EACH (c, encoded) {
    if (*c == '_' || *c == '%' || *c == '#' || *c == '&')
      buffer_add_byte(out, '\\');
    buffer_add_byte(out, *c);
  }
  buffer_free(&encoded);
}
