#include "support/triples.h"
#include "support/unit.h"

static void expect_read(const char *document, size_t statements, size_t problems) {
  for (size_t size = 1; size <= strlen(document) + 1; size++) {
    Triples triples = triples_through_chunks(text_of(document), NULL, size);
    cr_assert(!triples.refused && triples.lines.count == statements && triples.problems == problems,
              "%zu triples and %zu problems in chunks of %zu of: %s", triples.lines.count,
              triples.problems, size, document);
    triples_free(&triples);
  }
}

Test(chunker, a_bad_line_costs_only_itself) {
  expect_read("<a:s> <a:p> \"1\" .\n<a:s> <a:p> \"2 .\n<a:s> <a:p> \"3\" .\n", 2, 1);
}

// These make the N-Quads reader of serd 0.32.4 loop for ever.
Test(chunker, a_stray_token_costs_only_its_line) {
  static const char *const lines[] = {"]",
                                      "\"x\" .",
                                      "} {",
                                      ".",
                                      "<a:s> <a:p> <a:o> . ]",
                                      "_:a <a:p> _:b.)",
                                      "<a:s> <a:p> <a:o> <a:g> <a:h> .",
                                      "<a:s> <a:p> <a:o> \"g\" .",
                                      "<a:s> <a:p> <a:o> <g> ."};
  for (size_t i = 0; i < COUNT(lines); i++) {
    Buffer document = {0};
    buffer_printf(&document, "<a:s> <a:p> \"1\" <a:g> .\n%s\n_:a<a:p>\"2\"@en _:g.\n", lines[i]);
    expect_read(buffer_string(&document), 2, 1);
    buffer_free(&document);
  }
}

Test(chunker, escaped_brackets_in_an_iri_are_percent_encoded) {
  static const char *const documents[] = {"<a:s> <a:p> <a:1\\u003c2\\u003E\\u0041> .\n",
                                          "PREFIX : <a:> :s :p <a:1\\u003c2\\u003E\\u0041>."};
  Triples plain = triples_through_chunks(TEXT("<a:s> <a:p> <a:1%3c2%3EA> .\n"), NULL, 64);
  for (size_t i = 0; i < COUNT(documents); i++) {
    Triples escaped = triples_through_chunks(text_of(documents[i]), NULL, 3);
    cr_expect(plain.lines.count == 1 && triples_equal(&plain, &escaped));
    triples_free(&escaped);
  }
  triples_free(&plain);
}

Test(chunker, a_triple_without_its_dot_is_void) {
  expect_read("<a:s> <a:p> <a:o> .\n<a:s> <a:p> <a:cut>", 1, 1);
}

Test(chunker, overlong_forms_and_surrogates_are_errors) {
  expect_read("<a:s> <a:p> \"é\" .\n<a:s> <a:p> \"\xC0\x80\" .\n<a:s> <a:p> \"\\uD800\" .\n", 1, 2);
}

Test(chunker, a_pair_of_escaped_surrogates_is_one_character) {
  Triples pair = triples_through_chunks(TEXT("<a:s> <a:p> \"a\\uD835\\uDC9Cb\" .\n"), NULL, 64),
          one = triples_through_chunks(TEXT("<a:s> <a:p> \"a\\U0001D49Cb\" .\n"), NULL, 64);
  cr_expect(pair.lines.count == 1 && triples_equal(&pair, &one));
  triples_free(&pair);
  triples_free(&one);
}

Test(chunker, joined_files_may_each_have_a_byte_order_mark) {
  expect_read("\xEF\xBB\xBF@prefix : <a:> . :s :p 1 .\n\xEF\xBB\xBF@prefix : <b:> . :s :p 2 .", 2,
              0);
}

Test(chunker, dots_within_terms_end_no_statement) {
  expect_read("PREFIX : <a:>\n:s.t :p 1.5, '. ', '''.\n''', <a:.> . # . \n:g { :s :p [ :q :r ] }",
              6, 0);
}

Test(chunker, anonymous_nodes_on_lines_of_their_own_stay_apart) {
  Triples triples = triples_through_chunks(TEXT("[] <a:p> <a:o> .\n[] <a:p> <a:o> .\n"), NULL, 1);
  cr_assert(triples_are_whole(&triples) && triples.lines.count == 2);
  cr_expect_not(text_equal(triples.lines.items[0], triples.lines.items[1]));
  triples_free(&triples);
}

Test(chunker, labels_that_differ_in_case_stay_apart) {
  Triples triples = triples_through_chunks(TEXT("_:b1 a <a:c> . _:B1 a <a:c> ."), NULL, 64);
  cr_assert(triples_are_whole(&triples) && triples.lines.count == 2);
  cr_expect_not(text_equal(triples.lines.items[0], triples.lines.items[1]));
  triples_free(&triples);
}

Test(chunker, deep_nesting_is_refused) {
  Buffer document = {0};
  for (int i = 0; i < 200000; i++) // enough to overflow serd's stack
    buffer_add_byte(&document, '(');
  Triples triples = triples_through_chunks(buffer_text(&document), NULL, 64);
  cr_expect(triples.refused);
  triples_free(&triples);
  buffer_free(&document);
}
