#include "indexer/base/json.h"
#include "indexer/base/wide.h"
#include "support/unit.h"

static void string(Buffer *out, Text text) {
  json_text(&(Json){.out = out}, NULL, text);
}

Test(json, strings_are_valid_and_have_no_controls) {
  EXPECT_EXAMPLES(string, {"é/", "\"é/\""}, {"\"\\\n", "\"\\\"\\\\\\n\""},
                  {"\033[", "\"\\u001b[\""}, {"\x7F\xC2\x9B", "\"\\u007f\\u009b\""},
                  {"a\xFF", "\"a\uFFFD\""}, {"", "\"\""});
}

Test(json, a_quote_is_escaped_at_every_place) {
  enum { SIZE = 150 };
  for (int turn = 0; turn < 2; turn++, uses_wide_vectors = false)
    for (size_t at = 0; at < SIZE; at++) {
      char text[SIZE];
      memset(text, 'a', SIZE);
      text[at] = '"';
      Buffer out = {0};
      string(&out, (Text){text, at}); // The quote lies just past its end.
      cr_expect_eq(out.count, at + 2);
      out.count = 0;
      string(&out, (Text){text, SIZE});
      cr_expect(out.count == SIZE + 3 && out.items[at + 1] == '\\');
      buffer_free(&out);
    }
}

Test(json, commas_stand_between_values) {
  Buffer out = {0};
  Json json = {.out = &out};
  json_open(&json, NULL, '{');
  json_optional(&json, "absent", NO_TEXT);
  json_open(&json, "a", '[');
  json_number(&json, NULL, 0);
  json_decimal(&json, NULL, 1.9999);
  json_close(&json, ']');
  json_decimal(&json, "b", 0.05);
  json_close(&json, '}');
  cr_expect_str_eq(buffer_string(&out), "{\"a\":[0,2.000],\"b\":0.050}");
  buffer_free(&out);
}
