#include "indexer/text/fold.h"

#include "indexer/text/tokenizer.h"

#include <utf8proc.h>

static const struct {
  int32_t letter;
  const char *plain, *transcribed;
} special_letters[] = {
    {0xE4, "a", "ae"},  {0xF6, "o", "oe"},   {0xFC, "u", "ue"},  {0xF8, "o", "oe"},
    {0xE5, "a", "aa"},  {0x111, "d", "dj"},  {0x142, "l", "l"},  {0x131, "i", "i"},
    {0xE6, "ae", "ae"}, {0x153, "oe", "oe"}, {0xFE, "th", "th"}, {0xF0, "d", "dh"},
    {0x127, "h", "h"},
};

static void fold_character(int32_t character, KeyKind kind, Buffer *out) {
  for (size_t i = 0; i < COUNT(special_letters); i++)
    if (special_letters[i].letter == character) {
      buffer_add(out, text_of(kind == KEY_TRANSCRIBED ? special_letters[i].transcribed
                                                      : special_letters[i].plain));
      return;
    }
  int32_t parts[8];
  ptrdiff_t count =
      utf8proc_decompose_char(character, parts, COUNT(parts), UTF8PROC_DECOMPOSE, NULL);
  // Marks of other scripts are letters in their own right.
  for (ptrdiff_t i = 0; i < MIN(count, (ptrdiff_t)COUNT(parts)); i++)
    if (parts[i] < 0x300 || parts[i] > 0x36F)
      buffer_add_character(out, parts[i]);
}

static Text bare(Text form) {
  while (form.size > 1 && is_one_of(text_last(form), "+#*"))
    form.size--;
  text_skip(&form, TEXT("."));
  Text elided = text_after_last(form, '\'');
  return elided.size >= 3 ? elided : form;
}

void fold_word(Text form, KeyKind kind, Buffer *out) {
  if (kind == KEY_BARE)
    form = bare(form);
  while (form.size) {
    RESERVE(*out, form.size);
    char *end = out->items + out->count;
    for (; form.size && is_ascii(*form.data); form.data++, form.size--)
      if (*form.data != '\'')
        *end++ = *form.data;
    out->count = (size_t)(end - out->items);
    if (form.size)
      fold_character(text_next_character(&form), kind, out);
  }
}

// For a title without words.
static void add_signs(Text title, Buffer *out) {
  title = text_trim(title);
  text_drop(&title, TEXT("."));
  buffer_add(out, title);
}

void fold_title(Text title, Buffer *out) {
  size_t start = out->count;
  Tokenizer words;
  for (tokenizer_start(&words, title); tokenizer_next(&words);)
    fold_word(words.form, KEY_PLAIN, out);
  if (out->count == start)
    add_signs(title, out);
}

void fold_tokenized_title(Text title, Text forms, Buffer *out) {
  size_t start = out->count;
  for (Text form; (form = take_sized(&forms)).size;)
    fold_word(form, KEY_PLAIN, out);
  if (out->count == start)
    add_signs(title, out);
}
