#include "search/render/tex_defaults.h"

#include "indexer/text/latex.h"

// LaTeX has these in its T1 fonts only. It takes the signs from UTF-8 by itself.
static const char *const t1_letters[] = {"DH", "dh", "TH", "th", "DJ", "dj", "NG", "ng"};
static const char *const t1_signs[] = {"guillemetleft",  "guillemetright", "guillemotleft",
                                       "guillemotright", "guilsinglleft",  "guilsinglright",
                                       "quotedblbase",   "quotesinglbase"};

static const struct {
  const char *command, *definition;
} others[] = {
    {"k", "\\ProvideTextCommandDefault{\\k}{\\UseTextAccent{T1}{\\k}}"},
    {"horn", "\\providecommand{\\horn}[1]{#1\\kern-.18em'\\kern-.08em}"},
    {"h", "\\providecommand{\\h}[1]{{\\leavevmode\\setbox0\\hbox{#1}\\ooalign{\\copy0\\crcr"
          "\\hidewidth\\raise\\dimexpr\\ht0-.7ex\\hbox{\\scriptsize'}\\hidewidth}}}"},
    {"mathbb", "\\providecommand{\\mathbb}{\\mathbf}"},
};

// pdfLaTeX calls this macro for a character that it has no font for. XeLaTeX and LuaLaTeX don't.
#define UNKNOWN_CHARACTERS                                                                         \
  "\\expandafter\\def\\csname UTFviii@undefined@err\\endcsname#1{"                                 \
  "\\PackageWarning{pubdex}{No font has \\string#1; XeLaTeX or LuaLaTeX may}[?]}"

const char *tex_default_command(int32_t letter) {
  for (size_t i = 0; letter >= 0x80 && i < COUNT(t1_letters); i++)
    if (latex_symbol_named(text_of(t1_letters[i]))->character == letter)
      return t1_letters[i];
  return NULL;
}

static bool has_default(Text command) {
  bool found = false;
  for (size_t i = 0; i < COUNT(t1_letters); i++)
    found |= text_equal(command, text_of(t1_letters[i]));
  for (size_t i = 0; i < COUNT(others); i++)
    found |= text_equal(command, text_of(others[i].command));
  return found;
}

bool tex_needs_defaults(Text tex) {
  if (!text_is_ascii(tex))
    return true;
  for (text_split(&tex, '\\'); tex.size; text_split(&tex, '\\')) {
    size_t size = 0;
    while (is_letter(text_at(tex, size)))
      size++;
    if (size && has_default(text_head(tex, size)))
      return true;
  }
  return false;
}

static void write_t1_defaults(const char *const *commands, size_t count, Buffer *out) {
  for (size_t i = 0; i < count; i++)
    buffer_printf(out, "%s\\pubdexT\\%s", i % 4 ? " " : "\n  ", commands[i]);
}

void tex_write_defaults(Buffer *out) {
  buffer_add(out,
             TEXT("@preamble{{\n  "
                  "\\def\\pubdexT#1{\\ProvideTextCommandDefault{#1}{\\UseTextSymbol{T1}{#1}}}"));
  write_t1_defaults(t1_letters, COUNT(t1_letters), out);
  write_t1_defaults(t1_signs, COUNT(t1_signs), out);
  for (size_t i = 0; i < COUNT(others); i++)
    buffer_printf(out, "\n  %s", others[i].definition);
  buffer_add(out, TEXT("\n  " UNKNOWN_CHARACTERS "\n}}\n"));
}
