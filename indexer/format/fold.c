#include "indexer/format/fold.h"

#include "indexer/format/tokenizer.h"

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

void fold_title(Text title, Buffer *out) {
  size_t start = out->count;
  Tokenizer words;
  for (tokenizer_start(&words, title); tokenizer_next(&words);)
    fold_word(words.form, KEY_PLAIN, out);
  if (out->count == start) {
    title = text_trim(title);
    text_drop(&title, TEXT("."));
    buffer_add(out, title);
  }
}

static void add_number(Text stem, const char *ending, Arena *arena, Texts *out) {
  PUSH(*out, arena_join(arena, stem, text_of(ending)));
}

static bool takes_es(Text stem) {
  return is_one_of(text_last(stem), "sxzo") || text_ends(stem, TEXT("ch")) ||
         text_ends(stem, TEXT("sh"));
}

// "news" is not the plural of "new", nor "fors" of "for".
static bool lacks_plural_s(Text key) {
  static const char *const words[] = {"new", "doe", "thi", "les", "bia", "len",
                                      "the", "for", "and", "not", "via"};
  return key.size < 3 || text_last(key) == 's' || text_choice(key, words, COUNT(words)) >= 0;
}

// Each rule stands here in both directions, so either number finds the other.
void fold_other_numbers(Text key, Arena *arena, Texts *out) {
  static const struct {
    const char *singular, *plural;
  } endings[] = {{"y", "ies"},       {"ysis", "yses"},   {"thesis", "theses"},
                 {"trix", "trices"}, {"ndex", "ndices"}, {"rtex", "rtices"}};
  if (!is_letter(text_last(key)))
    return;
  if (!lacks_plural_s(key))
    add_number(key, "s", arena, out);
  if (key.size >= 3 && takes_es(key))
    add_number(key, "es", arena, out);
  Text stem = key;
  if (text_drop(&stem, TEXT("s")) && !lacks_plural_s(stem))
    add_number(stem, "", arena, out);
  if (stem.size < key.size && text_drop(&stem, TEXT("e")) && stem.size >= 3 && takes_es(stem))
    add_number(stem, "", arena, out);
  for (size_t i = 0; i < COUNT(endings); i++) {
    stem = key;
    if (text_drop(&stem, text_of(endings[i].singular)) && key.size >= 3)
      add_number(stem, endings[i].plural, arena, out);
    else if (text_drop(&stem, text_of(endings[i].plural)) && key.size >= 5)
      add_number(stem, endings[i].singular, arena, out);
  }
}
