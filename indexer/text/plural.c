#include "indexer/text/plural.h"

static void add_form(Text base, const char *ending, Arena *arena, Texts *out) {
  PUSH(*out, arena_join(arena, base, text_of(ending)));
}

static bool takes_es(Text base) {
  return is_one_of(text_last(base), "sxzo") || text_ends(base, TEXT("ch")) ||
         text_ends(base, TEXT("sh"));
}

// "news" is not the plural of "new", nor "fors" of "for".
static bool lacks_plural_s(Text key) {
  static const char *const words[] = {"new", "doe", "thi", "les", "bia", "len",
                                      "the", "for", "and", "not", "via"};
  return key.size < 3 || text_last(key) == 's' || text_choice(key, words, COUNT(words)) >= 0;
}

// Each rule stands here in both directions, so either number finds the other.
void plurals_and_singulars(Text key, Arena *arena, Texts *out) {
  static const struct {
    const char *singular, *plural;
  } endings[] = {{"y", "ies"},       {"ysis", "yses"},   {"thesis", "theses"},
                 {"trix", "trices"}, {"ndex", "ndices"}, {"rtex", "rtices"}};
  if (!is_letter(text_last(key)))
    return;
  if (!lacks_plural_s(key))
    add_form(key, "s", arena, out);
  if (key.size >= 3 && takes_es(key))
    add_form(key, "es", arena, out);
  Text base = key;
  if (text_drop(&base, TEXT("s")) && !lacks_plural_s(base))
    add_form(base, "", arena, out);
  if (base.size < key.size && text_drop(&base, TEXT("e")) && base.size >= 3 && takes_es(base))
    add_form(base, "", arena, out);
  for (size_t i = 0; i < COUNT(endings); i++) {
    base = key;
    if (text_drop(&base, text_of(endings[i].singular)) && key.size >= 3)
      add_form(base, endings[i].plural, arena, out);
    else if (text_drop(&base, text_of(endings[i].plural)) && key.size >= 5)
      add_form(base, endings[i].singular, arena, out);
  }
}
