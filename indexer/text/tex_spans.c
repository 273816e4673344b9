// Finds what is certainly TeX in ordinary text.
#include "indexer/text/tex_syntax.h"
#include "indexer/text/tex_text.h"

// "$k$-means" is maths; "Micro$oft and $ony" and "$5, or $ 6" are not.
static bool take_maths(Text *text, char before) {
  Text rest = *text, maths;
  if (!tex_take_maths(&rest, &maths) || !text_trim(maths).size)
    return false;
  bool tight = maths.size == text_trim(maths).size && !is_digit(text_at(rest, 0));
  bool one_word = !text_count(maths, ' ') && !is_alnum(text_at(rest, 0));
  bool certain = *text->data == '\\' || text_starts(*text, TEXT("$$")) || tex_has_markup(maths);
  if (!certain && !(tight && (one_word || !is_alnum(before))))
    return false;
  *text = rest;
  return true;
}

// A known command with its arguments. Short ones, as in "I\O" and "A\b", count only with braces.
static bool take_command(Text *text, bool *unclosed) {
  Text rest = *text;
  TexCommand command = tex_take_command(&rest);
  bool braced = text_at(rest, 0) == '{', is_sign = !is_letter(text_at(command.name, 0));
  bool means_tex = !is_sign || command.action == TEX_ACCENT || command.action == TEX_SYMBOL;
  if (command.action == TEX_UNKNOWN || !means_tex || (braced && *unclosed))
    return false;
  if (command.action == TEX_ACCENT && is_sign && !braced) {
    Text letter = tex_take_argument(&rest);
    if (!is_letter(text_last(letter)) || letter.data != text_end(command.name))
      return false;
  } else if (!braced) {
    bool is_symbol = command.action == TEX_SYMBOL && (is_sign || command.name.size > 1);
    if (!is_symbol && !(command.action == TEX_WORD && text_contains(command.name, TEXT("TeX"))))
      return false;
  }
  for (bool closed; text_at(rest, 0) == '{';) {
    tex_take_group(&rest, &closed);
    if (!closed) {
      *unclosed = true;
      return false;
    }
  }
  *text = rest;
  return true;
}

// A group that starts with a known command: {\"u}, {\em word}.
static bool take_group(Text *text, bool *unclosed) {
  Text rest = *text, first = text_from(rest, 1);
  if (*unclosed || text_at(first, 0) != '\\' || tex_take_command(&first).action == TEX_UNKNOWN)
    return false;
  bool closed;
  tex_take_group(&rest, &closed);
  *unclosed = !closed;
  if (closed)
    *text = rest;
  return closed;
}

// "Levesque\'s" and "don\'t" were escaped for some other language.
static bool is_escaped_apostrophe(Text text) {
  return text_skip(&text, TEXT("\\'")) && is_one_of(text_at(text, 0), "st") &&
         !is_letter(text_at(text, 1));
}

// "C:\sum\in" is a path.
static size_t plain_size(Text text) {
  if (!text_starts(text, TEXT(":\\")))
    return 1;
  size_t size = 0;
  while (size < text.size && !is_space(text.data[size]))
    size++;
  return size;
}

Text tex_spans_to_text(Text text, Arena *arena) {
  if (!text.size || (!memchr(text.data, '\\', text.size) && !memchr(text.data, '$', text.size)))
    return text;
  Buffer out = {0};
  bool unclosed = false; // Once a brace has no partner, looking for more would take quadratic time.
  char before = ' ';
  for (Text rest = text; rest.size; before = rest.data[-1]) {
    rest = text_from(rest, is_escaped_apostrophe(rest));
    const char *start = rest.data;
    bool is_tex = (is_one_of(*start, "$\\") && take_maths(&rest, before)) ||
                  (*start == '\\' && take_command(&rest, &unclosed)) ||
                  (*start == '{' && take_group(&rest, &unclosed));
    buffer_add(&out, is_tex ? tex_to_text(text_between(start, rest.data), arena)
                            : take_bytes(&rest, plain_size(rest)));
  }
  Text result = arena_copy(arena, buffer_text(&out));
  buffer_free(&out);
  return result;
}
