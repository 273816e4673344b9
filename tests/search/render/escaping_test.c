#include "search/render/csv.h"
#include "search/render/snippet.h"
#include "search/render/tex.h"
#include "search/render/tex_defaults.h"
#include "support/unit.h"

static void csv_title(Buffer *out, Text title) {
  Buffer row = {0};
  csv_write(&(Record){.fields[FIELD_TITLE] = title}, false, &row);
  Text cell = buffer_text(&row);
  cr_assert(text_skip(&cell, TEXT(",article,")) && text_drop(&cell, TEXT(",,,,,,,,,,,\r\n")));
  buffer_add(out, cell);
  buffer_free(&row);
}

Test(tex, special_characters_run_no_command) {
  EXPECT_EXAMPLES(tex_escape, {"&%_#$", "{\\&}{\\%}{\\_}{\\#}{\\$}"},
                  {"\\x{", "{\\textbackslash}x{\\textbraceleft}"},
                  {"^^", "{\\textasciicircum}{\\textasciicircum}"}, {"a\nb", "a b"});
}

Test(tex, repeated_signs_stay_apart) {
  EXPECT_EXAMPLES(tex_escape, {"--help", "-{}-help"}, {"f''", "f'{}'"});
}

Test(tex, letters) {
  EXPECT_EXAMPLES(tex_escape, {"Süß", "S{\\\"{u}}{\\ss}"}, {"u\u0308", "{\\\"{u}}"},
                  {"íĩ", "{\\'{i}}{\\~{\\i}}"}, {"λΩ", "{\\(\\lambda\\)}{\\(\\Omega\\)}"},
                  {"中", "中"});
}

Test(tex, every_accent_is_kept) {
  EXPECT_EXAMPLES(tex_escape, {"ą", "{\\k{a}}"}, {"ễ", "{\\~{\\^{e}}}"}, {"ị", "{\\d{i}}"},
                  {"Đức", "{\\DJ}{\\'{\\horn{u}}}c"}, {"ả", "{\\h{a}}"}, {"Þð", "{\\TH}{\\dh}"},
                  {"ș", "{\\textcommabelow{s}}"}, {"ǿ", "{\\'{\\o}}"}, {"x\u0304", "{\\={x}}"},
                  {"й", "й"}, {"a\u035D", "a\u035D"});
}

Test(tex, characters_that_pdflatex_lacks_get_stand_ins) {
  EXPECT_EXAMPLES(tex_escape, {"ℝ∊", "{{\\(\\mathbb{R}\\)}}{\\(\\in\\)}"}, {"ϕ", "{\\(\\phi\\)}"},
                  {"H₂", "H{\\textsubscript{2}}"}, {"％", "{\\%}"}, {"a\u200Bb", "ab"},
                  {"⊈", "{\\(\\not\\subseteq\\)}"});
}

Test(tex, only_some_text_needs_defaults) {
  cr_expect(tex_needs_defaults(TEXT("D{\\k{a}}b")) && tex_needs_defaults(TEXT("{\\DJ}")) &&
            tex_needs_defaults(TEXT("中")));
  cr_expect_not(tex_needs_defaults(TEXT("k {\\\"{u}} {\\(\\kappa\\theta\\)} {\\H{o}} \\")));
}

Test(tex, links) {
  EXPECT_EXAMPLES(tex_escape_link, {"~a_b#c", "~a\\_b\\#c"}, {"{ \\", "\\%7B\\%20\\%5C"});
}

Test(csv, quoting) {
  EXPECT_EXAMPLES(csv_title, {"plain", "plain"}, {"a,b", "\"a,b\""}, {"\"a\"", "\"\"\"a\"\"\""},
                  {"a\nb", "a b"});
}

Test(csv, no_cell_is_a_formula) {
  EXPECT_EXAMPLES(csv_title, {"=1", "'=1"}, {"+1", "'+1"}, {"-1", "'-1"}, {"@a", "'@a"},
                  {"\t=1", "' =1"}, {"=A(1,2)", "\"'=A(1,2)\""});
}

Test(html, markup_stays_text) {
  EXPECT_EXAMPLES(html_escape, {"<b>&\"", "&lt;b&gt;&amp;&quot;"});
}

Test(html, each_sign_is_escaped_at_every_place) {
  enum { SIZE = 40 };
  for (const char *sign = "&<>\"'"; *sign; sign++)
    for (size_t at = 0; at < SIZE; at++) {
      char text[SIZE];
      memset(text, 'a', SIZE);
      text[at] = *sign;
      Buffer out = {0};
      html_escape(&out, (Text){text, SIZE});
      cr_expect(out.count > SIZE && out.items[at] == '&');
      buffer_free(&out);
    }
}
