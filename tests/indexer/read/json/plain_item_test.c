#include "indexer/read/json/plain_item.h"
#include "support/unit.h"

static void describe(Buffer *out, const JsonValue *value) {
  static const char *const kinds[] = {"null", "", "list", "object"};
  buffer_printf(out, "(%.*s:%s%.*s%s", TEXT_ARGS(value->name), kinds[value->kind],
                TEXT_ARGS(value->text), value->is_true ? "!" : "");
  EACH (part, value->parts)
    describe(out, part);
  buffer_add_byte(out, ')');
}

static void read_plain(Buffer *out, Text text) {
  JsonValues scratch = {0};
  Arena arena = {0};
  JsonValue value;
  if (plain_item_read(text, &scratch, &arena, &value))
    describe(out, &value);
  free(scratch.items);
  arena_free(&arena);
}

Test(plain_item, reads_every_kind_of_value) {
  EXPECT_EXAMPLES(
      read_plain, {"{}", "(:object)"},
      {"{ \"a\" :\r\n\t\"Über sixteen bytes\", \"b\": \"\" }",
       "(:object(a:Über sixteen bytes!)(b:))"},
      {"[0,2024,true,false,null]", "(:list(:0)(:2024!)(:!)(:)(:null))"},
      {"{\"a\":[{\"b\":[]},1],\"c\":2}", "(:object(a:list(:object(b:list))(:1!))(c:2!))"});
}

Test(plain_item, leaves_the_rest_to_the_parser) {
  EXPECT_EXAMPLES(read_plain, {"[\"a\\nb\"]", ""}, {"[\"a\tb\"]", ""}, {"[\"a", ""}, {"[1.5]", ""},
                  {"[-1]", ""}, {"[1e3]", ""}, {"[007]", ""}, {"[1234567890123456789]", ""},
                  {"[True]", ""}, {"[1,]", ""}, {"[,1]", ""}, {"[1 2]", ""}, {"[1}", ""},
                  {"{\"a\"}", ""}, {"{\"a\":}", ""}, {"{a:1}", ""}, {"{} x", ""}, {"", ""},
                  {"[[[[[[[[[[1]]]]]]]]]]", ""});
}
