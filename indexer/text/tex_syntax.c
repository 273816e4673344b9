#include "indexer/text/tex_syntax.h"

#include "indexer/text/latex.h"

#include <utf8proc.h>

// Each name has a space on both sides.
static const char *const names_by_action[] = {
    [TEX_WORD] = " TeX LaTeX LaTeXe BibTeX XeTeX LuaTeX ConTeXt METAFONT arccos arcsin arctan arg "
                 "cos cosh cot deg det dim exp gcd inf ker lg lim ln log max min mod sin sinh sup "
                 "tan tanh Pr ",
    [TEX_SPACE] = " \\ , ; : > quad qquad enspace thinspace space par newline linebreak break item "
                  "hfill newblock addspace addnbspace smallskip medskip bigskip ",
    [TEX_SILENT] =
        " - / ! @ em it bf rm sc sf sl tt cal itshape bfseries scshape slshape upshape mdseries "
        "rmfamily sffamily ttfamily normalfont emph textit textbf textsc textsf textsl texttt "
        "textup textmd underline uline mathrm mathit mathbf mathsf mathtt mathcal mathscr mathfrak "
        "mathnormal boldsymbol bm pmb varvec mbi mmb boldmath unboldmath operatorname mathop "
        "mathord mathrel mathbin overline bar hat widehat tilde widetilde vec dot ddot check breve "
        "left right big Big bigl bigr Bigl Bigr bigg Bigg limits nolimits displaystyle textstyle "
        "scriptstyle tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge "
        "relax protect xspace unskip ignorespaces noindent nobreak allowbreak bgroup egroup "
        "leavevmode autocap mkbibemph mkbibitalic mkbibbold NoCaseChange MakeUppercase "
        "MakeLowercase uppercase lowercase ",
    [TEX_HIDE] = " noopsort noop sortas label index footnote thanks vspace hspace phantom vphantom "
                 "hphantom begin end color textcolor href foreignlanguage selectlanguage "
                 "hyphenation raisebox usepackage documentclass discretionary ",
    [TEX_TEXT] = " text textrm textnormal mbox hbox ",
    [TEX_MATHS] = " ensuremath ",
    [TEX_VERBATIM] = " url path nolinkurl verb ",
    [TEX_QUOTE] = " enquote mkbibquote ",
    [TEX_CITE] = " cite citep citet ",
    [TEX_SUPERSCRIPT] = " textsuperscript ",
    [TEX_SUBSCRIPT] = " textsubscript ",
    [TEX_BLACKBOARD] = " mathbb mathds Bbb ",
    [TEX_FRACTION] = " frac tfrac dfrac nicefrac sfrac ",
    [TEX_ROOT] = " sqrt ",
    [TEX_KERN] = " kern hskip raise lower penalty ",
};

static TexAction action_of(Text name) {
  char spaced[32] = " ";
  if (name.size > sizeof spaced - 3)
    return TEX_UNKNOWN;
  *(char *)mempcpy(spaced + 1, name.data, name.size) = ' ';
  for (size_t action = 0; action < COUNT(names_by_action); action++)
    if (names_by_action[action] && strstr(names_by_action[action], spaced))
      return (TexAction)action;
  return TEX_UNKNOWN;
}

// Data that has lost its braces has \mathcalL for \mathcal{L}. Gives the length of the command.
static size_t name_size(Text tex) {
  static const char *const fonts[] = {"mathcal", "mathbb", "mathbf",  "mathrm",     "mathit",
                                      "mathsf",  "mathtt", "mathscr", "mathfrak",   "textrm",
                                      "hbox",    "mbox",   "varvec",  "boldsymbol", "operatorname"};
  size_t size = 0;
  while (is_letter(text_at(tex, size)))
    size++;
  for (size_t i = 0; i < COUNT(fonts) && text_at(tex, size) != '{'; i++)
    if (text_starts(tex, text_of(fonts[i])))
      return strlen(fonts[i]);
  return size;
}

// Upright Greek letters, such as \upmu and \Updelta. 0 for any other name.
static int32_t upright_greek(Text name) {
  bool is_capital = text_at(name, 0) == 'U';
  const LatexSymbol *symbol = text_skip(&name, TEXT("up")) ? latex_symbol_named(name) : NULL;
  if (!symbol || symbol->character < u'α' || symbol->character > u'ϵ')
    return 0;
  return is_capital ? utf8proc_toupper(symbol->character) : symbol->character;
}

TexCommand tex_take_command(Text *tex) {
  *tex = text_from(*tex, 1);
  size_t size = name_size(*tex);
  if (is_space(text_at(*tex, 0)))
    return (TexCommand){take_bytes(tex, 1), TEX_SPACE};
  Text name = take_bytes(tex, size ? size : is_graphic(text_at(*tex, 0)));
  if (!name.size)
    return (TexCommand){name, TEX_UNKNOWN};
  if (latex_mark_named(name))
    return (TexCommand){name, TEX_ACCENT, latex_mark_named(name)};
  if (latex_letter(name))
    return (TexCommand){name, TEX_LETTER, latex_letter(name)};
  const LatexSymbol *symbol = latex_symbol_named(name);
  int32_t character = symbol ? symbol->character : upright_greek(name);
  return character ? (TexCommand){name, TEX_SYMBOL, character}
                   : (TexCommand){name, action_of(name)};
}

Text tex_take_group(Text *tex, bool *closed) {
  size_t end = 1;
  for (size_t depth = 1; end < tex->size; end++) {
    char c = tex->data[end];
    depth += (size_t)((c == '{') - (c == '}'));
    if (!depth)
      break;
    end += c == '\\';
  }
  *closed = end < tex->size;
  Text inside = text_from(text_head(*tex, end), 1);
  *tex = text_from(*tex, end + 1);
  return inside;
}

Text tex_take_argument(Text *tex) {
  while (is_space(text_at(*tex, 0)))
    *tex = text_from(*tex, 1);
  Text start = *tex;
  if (text_at(start, 0) == '{')
    return tex_take_group(tex, &(bool){false});
  if (text_at(start, 0) == '\\') {
    TexAction action = tex_take_command(tex).action;
    bool has_argument = action != TEX_LETTER && action != TEX_SYMBOL;
    if (has_argument && text_at(*tex, 0) == '{') // x^\mathrm{T}
      tex_take_group(tex, &(bool){false});
  } else if (start.size && *start.data != '}') {
    text_next_character(tex);
  }
  return text_head(start, start.size - tex->size);
}

bool tex_take_maths(Text *tex, Text *inside) {
  static const char *const pairs[][2] = {{"$$", "$$"}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]"}};
  size_t pair = 0;
  Text rest = *tex;
  while (pair < COUNT(pairs) && !text_skip(&rest, text_of(pairs[pair][0])))
    pair++;
  if (pair == COUNT(pairs))
    return false;
  Text opener = text_of(pairs[pair][0]), closer = text_of(pairs[pair][1]);
  for (size_t i = 0; i < rest.size; i += rest.data[i] == '\\' ? 2 : 1) {
    Text here = text_from(rest, i);
    if (text_starts(here, closer)) {
      Text after = text_from(here, closer.size), maths = text_head(rest, i);
      // "from $5 to $10"
      if (pair == 1 && is_digit(text_at(text_trim(maths), 0)) &&
          is_digit(text_at(text_trim(after), 0)) && !tex_has_markup(maths))
        return false;
      *inside = maths;
      *tex = after;
      return true;
    }
    if (text_starts(here, opener))
      break;
  }
  return false;
}

bool tex_has_markup(Text maths) {
  for (size_t i = 0; i < maths.size; i++)
    if (is_one_of(maths.data[i], "\\^_{"))
      return true;
  return false;
}
