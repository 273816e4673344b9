#include "indexer/text/tokenizer.h"
#include "support/unit.h"

static void list_forms(Buffer *out, Text text) {
  Tokenizer words;
  for (tokenizer_start(&words, text); tokenizer_next(&words);)
    buffer_printf(out, "%s%.*s", out->count ? " " : "", TEXT_ARGS(words.form));
}

// Words that are far from a text's end take another path.
static void forms(Buffer *out, Text text) {
  Buffer padded = {0}, others = {0};
  buffer_printf(&padded, "%.*s%32s", TEXT_ARGS(text), "");
  list_forms(out, text);
  list_forms(&others, buffer_text(&padded));
  expect_text(buffer_text(&others), (Example){padded.items, buffer_string(out)});
  buffer_free(&padded);
  buffer_free(&others);
}

static void spans(Buffer *out, Text text) {
  Tokenizer words;
  for (tokenizer_start(&words, text); tokenizer_next(&words);)
    buffer_printf(out, "[%.*s]", TEXT_ARGS(words.span));
}

Test(tokenizer, punctuation_separates) {
  EXPECT_EXAMPLES(
      forms, {"Fine-Tuned: A (2nd) Try.", "fine tuned a 2nd try"}, {"“a”–b—c", "a b c"},
      {" ?! ", ""}, {"a\xFFz", "a z"},
      {"Characterization Characterizations @a[", "characterization characterizations a"});
}

Test(tokenizer, signs_of_names_stay) {
  EXPECT_EXAMPLES(forms, {"C++, C# and .NET", "c++ c# and .net"}, {"B+-tree A*", "b+ tree a*"},
                  {"k-means++", "k means++"}, {"deep+learning", "deep learning"},
                  {"a.network", "a network"});
}

Test(tokenizer, apostrophes) {
  EXPECT_EXAMPLES(forms, {"O’Keefe's", "o'keefe"}, {"'users' don't", "users don't"});
}

Test(tokenizer, spellings_of_a_letter_give_one_form) {
  EXPECT_EXAMPLES(forms, {"DÜS", "düs"}, {"Du\u0308s", "düs"}, {"D{\\\"u}s", "düs"},
                  {"D\\\"{u}s", "düs"}, {"D¨us", "düs"}, {"S{\\\"u}{\\ss}", "süss"},
                  {"Mart{\\'{\\i}}n", "martín"}, {"eﬃcient", "efficient"},
                  {"soft\u00ADware", "software"}, {"{BERT}", "bert"});
}

Test(tokenizer, other_scripts) {
  EXPECT_EXAMPLES(forms, {"Теория ΓΡΑΦΩΝ", "теория γραφων"}, {"GPU加速x", "gpu 加 速 x"});
}

Test(tokenizer, spans_cover_the_source) {
  EXPECT_EXAMPLES(spans, {"(D{\\\"u}s), C++!", "[D{\\\"u}s][C++]"});
}

Test(tokenizer, a_long_word_is_clipped_between_characters) {
  Buffer word = {0}, form = {0};
  buffer_add_byte(&word, 'a');
  for (int i = 0; i < MAX_WORD; i++)
    buffer_add(&word, TEXT("é"));
  forms(&form, buffer_text(&word));
  cr_expect(text_equal(buffer_text(&form), text_head(buffer_text(&word), MAX_WORD - 1)));
  buffer_free(&word);
  buffer_free(&form);
}
