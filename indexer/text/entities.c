// libxml2 has a table too, but loading that library takes longer than a search. Most names follow
// a pattern, or are those of TeX.
#include "indexer/text/entities.h"

#include "indexer/text/latex.h"

#include <utf8proc.h>

// Each name is followed by its character.
static const char signs[] =
    " amp& lt< gt> quot\" apos' nbsp\u00A0 shy\u00AD thinsp\u2009 ensp\u2002 emsp\u2003 ndash– "
    "mdash— hyphen‐ dash‐ minus− lsquo‘ rsquo’ sbquo‚ ldquo“ rdquo” bdquo„ laquo« raquo» lsaquo‹ "
    "rsaquo› hellip… bull• middot· copy© reg® trade™ deg° plusmn± divide÷ micro\u00B5 para¶ sect§ "
    "cent¢ pound£ yen¥ euro€ curren¤ brvbar¦ iexcl¡ iquest¿ ordfª ordmº sup1¹ sup2² sup3³ frac12½ "
    "frac14¼ frac34¾ not¬ macr¯ acute´ cedil¸ uml¨ tilde˜ caronˇ permil‰ Prime″ szligß AEligÆ "
    "aeligæ OEligŒ oeligœ OslashØ oslashø ETHÐ ethð THORNÞ thornþ LstrokŁ lstrokł DstrokĐ dstrokđ "
    "imathı inodotı larr← rarr→ uarr↑ darr↓ harr↔ lArr⇐ rArr⇒ hArr⇔ infin∞ radic√ isin∈ exist∃ "
    "empty∅ part∂ and∧ or∨ sub⊂ sup⊃ sube⊆ supe⊇ asymp≈ lang⟨ rang⟩ epsiε epsivϵ epsilonε phiφ "
    "sigmafς omicronο excl! num# dollar$ percnt% lpar( rpar) ast* plus+ comma, period. sol/ colon: "
    "semi; equals= quest? commat@ lsqb[ rsqb] bsol\\ lowbar_ lcub{ rcub} verbar|";

static int32_t sign_named(Text name) {
  for (Text all = text_of(signs), rest; (rest = text_next_field(&all)).size;) {
    if (!text_starts(rest, name))
      continue;
    rest = text_from(rest, name.size);
    int32_t character = rest.size ? text_next_character(&rest) : 0;
    if (character && !rest.size)
      return character;
  }
  return 0;
}

// "eacute" is a letter and an accent; "Hscr" and "Ropf" are a letter and a typeface.
static int32_t letter_named(Text name) {
  static const char *const accents[] = {"grave", "acute", "circ",  "tilde", "macr",  "breve", "dot",
                                        "uml",   "ring",  "dblac", "caron", "cedil", "ogon"};
  static const char tex_commands[] = "`'^~=u.\"rHvck";
  static const char *const typefaces[] = {"scr", "opf", "fr"};
  if (text_choice(text_from(name, 1), typefaces, COUNT(typefaces)) >= 0)
    return *name.data;
  int accent = text_choice(text_from(name, 1), accents, COUNT(accents));
  if (accent < 0)
    return 0;
  int32_t pair[] = {*name.data, latex_accent_mark(tex_commands[accent])};
  return utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE) == 1 ? pair[0] : 0;
}

static int32_t numbered(Text digits) {
  char copy[12] = {0}, *end;
  int base = text_skip(&digits, TEXT("x")) ? 16 : 10;
  if (digits.size >= sizeof copy || !is_alnum(text_at(digits, 0)))
    return 0;
  memcpy(copy, digits.data, digits.size);
  long number = strtol(copy, &end, base);
  if (*end || number > 0x10FFFF || !utf8proc_codepoint_valid((int32_t)number))
    return 0;
  return utf8proc_category((int32_t)number) == UTF8PROC_CATEGORY_CC ? ' ' : (int32_t)number;
}

static int32_t character_named(Text name) {
  if (text_skip(&name, TEXT("#")))
    return numbered(name);
  if (name.size < 2) // "Q&A;" is no entity.
    return 0;
  int32_t character = sign_named(name);
  if (!character)
    character = letter_named(name);
  const LatexSymbol *symbol = character ? NULL : latex_symbol_named(name);
  return symbol ? symbol->character : character;
}

bool entity_take(Text *text, Buffer *out) {
  size_t size = 1;
  while (size < 16 && (is_alnum(text_at(*text, size)) || (size == 1 && text_at(*text, 1) == '#')))
    size++;
  int32_t character = text_at(*text, 0) == '&' && text_at(*text, size) == ';'
                          ? character_named(text_from(text_head(*text, size), 1))
                          : 0;
  if (character) {
    buffer_add_character(out, character);
    *text = text_from(*text, size + 1);
  }
  return character;
}
