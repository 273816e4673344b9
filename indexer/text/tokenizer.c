#include "indexer/text/tokenizer.h"

#include "indexer/base/cpu.h"
#include "indexer/text/latex.h"

#include <stdlib.h>
#include <utf8proc.h>

// One letter of the text, which LaTeX or a PDF may have spelled with several characters.
typedef struct {
  int32_t character, mark;
} Letter;

enum { INVISIBLE = -1, SPACING_DIAERESIS = 0xA8, COMBINING_DIAERESIS = 0x308 };

static bool is_ideograph(int32_t c) {
  return (c >= 0x3041 && c <= 0x30FF) || (c >= 0x3400 && c <= 0x9FFF) ||
         (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x3FFFF);
}

static bool is_apostrophe(int32_t c) {
  return c == '\'' || c == 0x2019 || c == 0x2018 || c == 0x2BC || c == 0xB4;
}

static bool is_word_character(int32_t c) {
  if (c < 0x80)
    return c > 0 && is_alnum((char)c);
  utf8proc_category_t category = utf8proc_category(c);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO && !is_apostrophe(c);
}

static bool is_mark(int32_t c) {
  return c >= 0x300 && utf8proc_category(c) == UTF8PROC_CATEGORY_MN;
}

// Reads what follows a backslash: \"u, \"{u}, \c c, \'{\i}, \ss, \ss{}.
static bool take_latex_command(Text *text, Letter *letter) {
  Text name = text_head(*text, 1);
  while (is_letter(text_at(name, 0)) && is_letter(text_at(*text, name.size)))
    name.size++;
  Text rest = text_from(*text, name.size);
  *letter = (Letter){latex_letter(name), name.size == 1 ? latex_accent_mark(name.data[0]) : 0};
  if (letter->mark) {
    bool braced = text_skip(&rest, TEXT("{"));
    if (!braced)
      text_skip(&rest, TEXT(" "));
    text_skip(&rest, TEXT("\\"));
    if (!is_letter(text_at(rest, 0)))
      return false;
    letter->character = text_next_character(&rest);
    if (braced)
      text_skip(&rest, TEXT("}"));
  }
  if (letter->character)
    *text = rest;
  return letter->character;
}

static Letter take_letter(Text *text) {
  Letter letter = {text_next_character(text), 0}, command;
  int32_t c = letter.character;
  if (c == '\\' && take_latex_command(text, &command))
    return command;
  if (c == SPACING_DIAERESIS && is_one_of(text_at(*text, 0), "aeiouAOU"))
    return (Letter){text_next_character(text), COMBINING_DIAERESIS};
  if (c == '{' || c == '}' || (c >= 0x80 && utf8proc_category(c) == UTF8PROC_CATEGORY_CF))
    letter.character = INVISIBLE;
  return letter;
}

static bool word_continues(Text text) {
  int32_t next = text.size ? take_letter(&text).character : 0;
  return is_word_character(next) && !is_ideograph(next);
}

static void add_character(Tokenizer *tokenizer, int32_t character) {
  if (tokenizer->form.size < MAX_WORD)
    tokenizer->form.size += (size_t)utf8proc_encode_char(character, (uint8_t *)tokenizer->letters +
                                                                        tokenizer->form.size);
}

// Takes the "s" of a possessive, or keeps an apostrophe within a word. False ends the word.
static bool take_after_apostrophe(Tokenizer *tokenizer, Text rest) {
  if (text_skip(&rest, TEXT("s")) && !word_continues(rest)) {
    tokenizer->rest = rest;
    return false;
  }
  take_letter(&tokenizer->rest);
  add_character(tokenizer, '\'');
  return true;
}

// Takes one more piece of a word that is not plain ASCII. False ends the word.
static bool take_unusual(Tokenizer *tokenizer) {
  Text rest = tokenizer->rest;
  Letter letter = take_letter(&rest);
  bool first = !tokenizer->form.size;
  if (tokenizer->ideograph ? !is_mark(letter.character) : is_ideograph(letter.character) && !first)
    return false;
  if (is_apostrophe(letter.character))
    return !first && word_continues(rest) && take_after_apostrophe(tokenizer, rest);
  if (letter.character != INVISIBLE) {
    if (!is_word_character(letter.character) || (first && is_mark(letter.character)))
      return false;
    tokenizer->ideograph |= is_ideograph(letter.character);
    add_character(tokenizer,
                  letter.character < 0x80 ? to_lower((char)letter.character) : letter.character);
    if (letter.mark)
      add_character(tokenizer, letter.mark);
  }
  tokenizer->rest = rest;
  return true;
}

static void normalize(Tokenizer *tokenizer) {
  uint8_t *normal = NULL;
  ptrdiff_t size =
      utf8proc_map((const uint8_t *)tokenizer->letters, (ptrdiff_t)tokenizer->form.size, &normal,
                   UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
  if (size > 0) {
    tokenizer->form.size = text_clip((Text){(char *)normal, (size_t)size}, MAX_WORD).size;
    memcpy(tokenizer->letters, normal, tokenizer->form.size);
  }
  free(normal);
}

static void take_letters(Tokenizer *tokenizer) {
  bool plain = true;
  for (;;) {
    const char *at = tokenizer->rest.data, *end = text_end(tokenizer->rest);
    size_t size = tokenizer->form.size;
    for (; at < end && is_alnum(*at) && !tokenizer->ideograph; at++)
      if (size < MAX_WORD)
        tokenizer->letters[size++] = (char)(*at | 32); // Digits have this bit already.
    tokenizer->form.size = size;
    tokenizer->rest = text_between(at, end);
    if (at == end || *at == ' ' || !take_unusual(tokenizer))
      break;
    plain = false;
  }
  if (!plain && !text_is_ascii(tokenizer->form))
    normalize(tokenizer);
}

// C++, C#, B+ and A* are names, but the plus in "deep+learning" only joins two words.
static void take_signs(Tokenizer *tokenizer) {
  char sign = text_at(tokenizer->rest, 0);
  if (sign != '+' && sign != '#' && sign != '*')
    return;
  size_t count = text_starts(tokenizer->rest, TEXT("++")) ? 2 : 1;
  if (count == 1 && tokenizer->form.size > 1 && word_continues(text_from(tokenizer->rest, 1)))
    return;
  memset(tokenizer->letters + tokenizer->form.size, sign, count);
  tokenizer->form.size += count;
  tokenizer->rest = text_from(tokenizer->rest, count);
}

// The usual word: a few ASCII letters and digits, before a sign that cannot belong to it.
static inline bool take_plain_word(Tokenizer *tokenizer) {
  static const bool ends_word[256] = {[' '] = 1, ['-'] = 1, [':'] = 1, [','] = 1, ['.'] = 1};
  Text rest = tokenizer->rest;
  if (rest.size <= sizeof(Bytes) + 1)
    return false;
  const char *start = rest.data + (*rest.data == ' ' || *rest.data == '-');
  Bytes bytes = bytes_load(start), small = bytes | 32; // Digits have this bit already.
  unsigned size =
      bytes_first_set(~(((small >= 'a') & (small <= 'z')) | ((bytes >= '0') & (bytes <= '9'))));
  if (!size || !ends_word[(uint8_t)start[size]])
    return false;
  memcpy(tokenizer->letters, &small, sizeof small);
  tokenizer->form = (Text){tokenizer->letters, size};
  tokenizer->span = (Text){start, size};
  tokenizer->rest = text_between(start + size, rest.data + rest.size);
  return true;
}

static bool take_any_word(Tokenizer *tokenizer) {
  tokenizer->form = (Text){tokenizer->letters, 0};
  while (tokenizer->rest.size) {
    const char *start = tokenizer->rest.data;
    Text after = tokenizer->rest;
    if (*start == '.' && text_skip(&after, TEXT(".net")) && !word_continues(after)) {
      tokenizer->form = TEXT(".net");
      tokenizer->rest = after;
    } else if (*start != ' ') {
      take_letters(tokenizer);
    }
    if (tokenizer->form.size) {
      if (tokenizer->form.data == tokenizer->letters)
        take_signs(tokenizer);
      tokenizer->span = text_between(start, tokenizer->rest.data);
      return true;
    }
    if (tokenizer->rest.data == start)
      text_next_character(&tokenizer->rest);
  }
  return false;
}

bool tokenizer_next(Tokenizer *tokenizer) {
  tokenizer->ideograph = false;
  return take_plain_word(tokenizer) || take_any_word(tokenizer);
}
