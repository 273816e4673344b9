// The input is a text, which is cut into words and folded.
#include "indexer/text/tokenizer.h"
#include "fuzz/fuzz.h"
#include "indexer/text/fold.h"
#include "indexer/text/plural.h"

static void fold(Text form) {
  Buffer key = {0};
  Arena arena = {0};
  Texts others = {0};
  for (KeyKind kind = 0; kind < KEY_KINDS; kind++) {
    key.count = 0;
    fold_word(form, kind, &key);
    require(text_is_utf8(buffer_text(&key)), "a key is UTF-8");
    plurals_and_singulars(buffer_text(&key), &arena, &others);
  }
  free(others.items);
  arena_free(&arena);
  buffer_free(&key);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text text = {(const char *)data, size};
  const char *last_end = text.data;
  Tokenizer words;
  for (tokenizer_start(&words, text); tokenizer_next(&words); last_end = text_end(words.span)) {
    require(words.form.size && words.form.size <= sizeof words.letters, "a form fits its room");
    require(text_is_utf8(words.form), "a form is UTF-8");
    require(words.span.size && words.span.data >= last_end &&
                text_end(words.span) <= text_end(text),
            "spans follow each other within the text");
    fold(words.form);
  }
  Buffer title = {0};
  fold_title(text, &title);
  buffer_free(&title);
  return 0;
}
