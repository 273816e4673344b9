#include "indexer/text/markup.h"
#include "support/unit.h"

Test(markup, line_breaks_become_spaces) {
  EXPECT_EXAMPLES(markup_to_text, {" a\n    b\t", "a b"}, {"a  b", "a  b"}, {"\n", ""}, {"", ""});
}

Test(markup, tags_go) {
  EXPECT_EXAMPLES(
      markup_to_text, {"NO<sub>2</sub> in <i>Zostera</i> beds", "NO₂ in Zostera beds"},
      {"x<SUP>2</SUP>, C<sub>ω</sub>", "x², Cω"}, {"<u>ha</u>ppy", "happy"},
      {"one<br>two<br/>three", "one two three"},
      {"<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One. Two."},
      {"<span xmlns=\"http://www.w3.org/1999/xhtml\">a &lt; b</span>", "a < b"},
      {"<m:math><m:mi>k</m:mi><m:annotation>\\k</m:annotation></m:math>-means", "k-means"},
      {"&lt;i&gt;In vivo&lt;/i&gt;", "In vivo"},
      {"<p>The &lt;b&gt;&lt;/b&gt; tag</p>", "The <b></b> tag"});
}

Test(markup, what_only_looks_like_it_stays) {
  static const char *const texts[] = {
      "a < b",  "a<b and c>d", "List<T>", "The <bigwig> project", "R&D; Q&A; AT&T", "<", "&",
      "1<i<n>", "&#xD800;",    "</"};
  for (size_t i = 0; i < COUNT(texts); i++)
    EXPECT_EXAMPLES(markup_to_text, {texts[i], texts[i]});
}

Test(markup, entities) {
  EXPECT_EXAMPLES(
      markup_to_text, {"A&amp;M &amp;amp; B", "A&M & B"}, {"&#233;&#xE9;&eacute;&Ccaron;", "éééČ"},
      {"&alpha;&le;&sup2;&sup;&trade;", "α≤²⊃™"}, {"a&#27;b", "a b"}, {"&nonesuch;", "&nonesuch;"});
}

Test(markup, titles_lose_their_tex_too) {
  EXPECT_EXAMPLES(title_clean, {"<i>Balls</i> in \\({\\mathbb{R}}^n\\)", "Balls in ℝⁿ"});
}
