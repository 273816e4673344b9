#include "support/query_rules.h"
#include "support/unit.h"

static void describe_item(const Query *query, const Item *item, Buffer *out) {
  static const char *const kinds[] = {"",       "author", "venue", "person", "pid",    "orcid",
                                      "record", "years",  "type",  "source", "stream", "toc"};
  static const char *const scopes[SCOPE_ANY + 1] = {
      [SCOPE_TITLE] = "T", [SCOPE_NAME] = "N", [SCOPE_VENUE] = "V", [SCOPE_ANY] = ""};
  buffer_printf(out, "%s%s(", item->negated ? "-" : "",
                item->kind == ITEM_WORDS ? scopes[item->scope] : kinds[item->kind]);
  if (item->kind == ITEM_YEARS)
    buffer_printf(out, "%u %u", item->first_year, item->last_year);
  else if (item->kind != ITEM_WORDS)
    buffer_add(out, item->value);
  else
    for (size_t i = 0; i < item->word_count; i++) {
      const QueryWord *word = &query->words.items[item->first_word + i];
      buffer_printf(out, "%s%.*s%s%s%s", i ? " " : "", TEXT_ARGS(word->form),
                    word->prefix ? "*" : "", word->exact ? "$" : "", word->initial ? "." : "");
    }
  buffer_printf(out, ")%.*s", TEXT_ARGS(item->number));
}

static void parsed(Buffer *out, Text text) {
  Query query = {0};
  Error error;
  cr_assert(query_parse(&query, text, &(QueryOptions){0}, &error));
  EACH (item, query.items) {
    buffer_add(out, item->alternative ? TEXT("|") : NO_TEXT);
    describe_item(&query, item, out);
  }
  query_free(&query);
}

Test(query, words_and_phrases) {
  EXPECT_EXAMPLES(parsed, {"Deep  nets", "(deep)(nets)"}, {"\"deep nets\" x", "(deep nets)(x)"},
                  {"“deep nets”", "(deep nets)"}, {"\"open end", "(open)(end)"},
                  {"sched* word$", "(sched*)(word$)"}, {"图论", "(图 论)"},
                  {"\"M\\\"uller x\"", "(müller x)"});
}

Test(query, alternatives_and_exclusions) {
  EXPECT_EXAMPLES(parsed, {"a|b | c d", "(a)|(b)|(c)(d)"}, {"a -b", "(a)-(b)"},
                  {"-\"a b\"", "-(a b)"}, {"venue:ICML|venue:ICLR", "V(icml)|V(iclr)"},
                  {"-type:informal", "-type(informal)"}, {"|a|", "(a)"});
}

Test(query, punctuation_is_no_operator) {
  EXPECT_EXAMPLES(parsed, {"a - b", "(a)(b)"}, {"pre-trained", "(pre)(trained)"},
                  {"title: x", "(title)(x)"}, {"bert:x", "(bert)(x)"},
                  {"a OR NOT b", "(a)(or)(not)(b)"}, {"$k$", "(k)"});
}

Test(query, names) {
  EXPECT_EXAMPLES(
      parsed, {"author:\"Liu, Sen\"", "N(sen liu)"}, {"author:\"Sen Liu 0002\"", "N(sen liu)0002"},
      {"W. Guo", "(w.)(guo)"}, {"author:\"Liu SK\"", "N(liu sk)|N(s. k. liu)"},
      {"person:=\"a\\\"| b\"", "person(a\"| b)"}, {"author:Sen_Liu_0002:", "author(Sen_Liu_0002)"},
      {"pid:78/459-1", "pid(78/459-1)"});
}

Test(query, years) {
  EXPECT_EXAMPLES(parsed, {"year:2023:", "years(2023 2023)"},
                  {"year:2019..2023", "years(2019 2023)"}, {"year:2019..", "years(2019 2199)"},
                  {"year:..2019", "years(1 2019)"}, {"year:>2015", "years(2016 2199)"},
                  {"year:>=2015", "years(2015 2199)"}, {"year:<2015", "years(1 2014)"},
                  {"year:<=2015", "years(1 2015)"}, {"year:>", "years(2 0)"},
                  {"year:soon", "years(1 0)"});
}

Test(query, identifiers) {
  EXPECT_EXAMPLES(parsed, {"10.1000/a-b", "record(10.1000/a-b)"}, {"tcp/ip", "(tcp)(ip)"});
}

Test(query, the_limits_are_named) {
  Buffer text = {0};
  Query query = {0};
  Error error;
  for (int i = 0; i <= MAX_QUERY_WORDS; i++)
    buffer_add(&text, TEXT("a "));
  cr_expect(query_parse(&query, text_from(buffer_text(&text), 2), &(QueryOptions){0}, &error));
  query_free(&query);
  query = (Query){0};
  cr_assert_not(query_parse(&query, buffer_text(&text), &(QueryOptions){0}, &error));
  cr_expect(strstr(error.message, "128 words"));
  query_free(&query);
  buffer_free(&text);
}

Test(query, no_text_within_the_limits_fails) {
  static const char *const pieces[] = {
      " ",    " ",        "-",    "|",    "\"",       "“",       "*",      "$",      ":",
      "..",   ",",        "\\",   "{",    "'",        "%2F",     "a",      "Liu",    "0002",
      "2023", "中",       "é",    "\xFF", "\xE2\x80", "author:", "title:", "venue:", "year:",
      "pid:", "10.1000/", ".net", "++",   "=\"",      "person:", "doi ",   "GE",     ">"};
  uint64_t seed = 1;
  for (unsigned round = 0; round < 50000; round++) {
    Buffer text = {0};
    for (unsigned i = 0; i < round % 23; i++)
      buffer_add(&text, text_of(pieces[random_next(&seed) % COUNT(pieces)]));
    const char *rule = query_broken_rule(buffer_text(&text), round);
    if (rule)
      cr_assert_fail("`%s` breaks the rule that %s", buffer_string(&text), rule);
    buffer_free(&text);
  }
}

Test(query, a_long_question_keeps_a_name_without_words_in_range) {
  enum { LOOSE = 8 };
  Buffer text = {0};
  for (int word = 0; word < 3 * MAX_QUERY_WORDS; word++)
    buffer_printf(&text, "w%d ", word);
  buffer_add(&text, TEXT("person:#"));
  cr_expect_null(query_broken_rule(buffer_text(&text), LOOSE));
  buffer_free(&text);
}
