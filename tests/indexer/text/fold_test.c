#include "indexer/text/fold.h"
#include "indexer/text/plural.h"
#include "support/unit.h"

static void keys(Buffer *out, Text form) {
  for (KeyKind kind = 0; kind < KEY_KINDS; kind++) {
    buffer_add(out, kind ? TEXT(" ") : NO_TEXT);
    fold_word(form, kind, out);
  }
}

static void title_key(Buffer *out, Text title) {
  fold_title(title, out);
}

static bool finds(const char *key, const char *other) {
  Arena arena = {0};
  Texts numbers = {0};
  plurals_and_singulars(text_of(key), &arena, &numbers);
  bool found = false;
  EACH (number, numbers)
    found |= text_equal(*number, text_of(other));
  free(numbers.items);
  arena_free(&arena);
  return found;
}

Test(fold, plain_transcribed_and_bare_keys) {
  EXPECT_EXAMPLES(keys, {"müller", "muller mueller muller"},
                  {"frølund", "frolund froelund frolund"},
                  {"adıgüzel", "adiguzel adiguezel adiguzel"}, {"o'keefe", "okeefe okeefe keefe"},
                  {"c++", "c++ c++ c"}, {".net", ".net .net net"}, {"xue", "xue xue xue"});
}

Test(fold, titles) {
  EXPECT_EXAMPLES(title_key, {"Fine-Tuned Études.", "finetunedetudes"}, {" ?! .", "?! "});
}

Test(fold, either_number_finds_the_other) {
  const Example pairs[] = {{"graph", "graphs"},    {"query", "queries"},     {"class", "classes"},
                           {"matrix", "matrices"}, {"analysis", "analyses"}, {"cache", "caches"}};
  for (size_t i = 0; i < COUNT(pairs); i++)
    cr_expect(finds(pairs[i].given, pairs[i].expected) && finds(pairs[i].expected, pairs[i].given),
              "%s", pairs[i].given);
}

Test(fold, not_every_s_is_a_plural) {
  cr_expect_not(finds("news", "new") || finds("new", "news") || finds("as", "a"));
}
