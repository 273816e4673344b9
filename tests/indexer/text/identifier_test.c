#include "indexer/text/identifier.h"
#include "support/unit.h"

Test(identifier, dois_as_data_states_them) {
  EXPECT_EXAMPLES(doi_stated, {"10.1109/X.1.", "10.1109/X.1."}, {" DOI: 10.1109/X ", "10.1109/X"},
                  {"http://dx.doi.org/10.1109/a%3Cb", "10.1109/a<b"},
                  {"10.1109/a%3Cb", "10.1109/a%3Cb"},
                  {"https://doi.org/10.1109/a%253C", "10.1109/a%3C"},
                  {"DOI doi.org%2F10.1109%2FX", "10.1109/X"},
                  {"https://doi.org/doi.org%2F10.1109%2FX", "10.1109/X"}, {"10.1109/", ""},
                  {"10.5/3", ""}, {"http://doi.ieeecomputersociety.org/10.1109/X", "10.1109/X"},
                  {"https://dl.acm.org/doi/abs/10.1145/1.2?x=1", "10.1145/1.2"},
                  {"https://dl.acm.org/doi/10.5555/1.2", ""},
                  {"https://link.springer.com/chapter/10.1007%2F978-3_1", "10.1007/978-3_1"},
                  {"https://example.org/10.1109/X", ""});
}

Test(identifier, dois_as_people_paste_them) {
  static const char *const forms[] = {"10.5555/a_1(2)",
                                      "10.5555/a\\_1(2)",
                                      "10.5555/a{\\_}1(2)",
                                      "doi:\"10.5555/a_1(2)\"",
                                      "DOI: 10.5555/a_1(2).",
                                      "(doi:10.5555/a_1(2))",
                                      "<https://doi.org/10.5555/a_1%282%29>",
                                      "10.5555%2Fa_1(2)",
                                      "doi = {10.5555/a\\textunderscore{}1(2)},",
                                      "\\url{https://doi.org/10.5555/a\\_1(2)}",
                                      "“10.5555/a_1(2)”",
                                      "https://doi.org/10.5555/a_1(2)?via=x",
                                      "doi-org.proxy.example/10.5555/a_1(2)",
                                      "https://press.example/content/pdf/10.5555/a_1(2).pdf#page=2",
                                      "press.example/article?id=10.5555/a_1(2)&x"};
  for (size_t i = 0; i < COUNT(forms); i++)
    EXPECT_EXAMPLES(doi_parse, {forms[i], "10.5555/a_1(2)"});
  EXPECT_EXAMPLES(doi_parse, {"10.1002/1&lt;2::A&gt;3.0;2-#", "10.1002/1<2::A>3.0;2-#"},
                  {"see 10.5555/a", ""}, {"10.5555/.", ""}, {"Mac OS 10.4/10.5", ""});
}

Test(identifier, arxiv_ids) {
  EXPECT_EXAMPLES(
      arxiv_parse, {"1504.03976", "1504.03976"}, {"arXiv:1504.03976v2 [cs.CL]", "1504.03976"},
      {"(arXiv: 0704.0001).", "0704.0001"},
      {"https://arxiv.org/pdf/1504.03976v1.pdf", "1504.03976"},
      {"arXiv preprint arXiv:1504.03976", "1504.03976"}, {"abs/1504.03976", "1504.03976"},
      {"https://doi.org/10.48550/ARXIV.1504.03976", "1504.03976"},
      {"http://arxiv.org/abs/cs/0112017v1", "cs/0112017"}, {"math.GT/0309136", "math/0309136"},
      {"phd/0112017", ""}, {"1504.039", ""}, {"1504.03976 graphs", ""}, {"", ""});
}

Test(identifier, orcids) {
  EXPECT_EXAMPLES(orcid_parse, {"https://orcid.org/0000-0002-1825-009x", "0000-0002-1825-009X"},
                  {"ORCID: 0000000218250097", "0000-0002-1825-0097"}, {"0000-0002-1825-009", ""},
                  {"0000-0002-1825-00971", ""}, {"https://example.org/0000-0002-1825-0097", ""});
}

Test(identifier, an_unnamed_isbn_needs_its_check_digit) {
  EXPECT_EXAMPLES(isbn_parse, {"978-0-306-40615-7", "978-0-306-40615-7"}, {"978-0-306-40615-8", ""},
                  {"080442957X", "080442957X"}, {"urn:isbn:9780306406158", "9780306406158"},
                  {"ISBN 12", ""});
}

Test(identifier, a_doi_url_escapes_what_would_end_its_path) {
  EXPECT_EXAMPLES(doi_url, {"10.1000/a#b?<c>", "https://doi.org/10.1000/a%23b%3F%3Cc%3E"});
}

Test(identifier, doi_hashes_ignore_case) {
  cr_expect_eq(doi_hash(TEXT("10.1000/AB")), doi_hash(TEXT("10.1000/ab")));
  cr_expect_neq(doi_hash(TEXT("10.1000/ab")), doi_hash(TEXT("10.1000/ac")));
}

Test(identifier, percent_escapes) {
  EXPECT_EXAMPLES(percent_decode, {"a%C3%a9", "aé"}, {"%FF", "%FF"}, {"100%", "100%"},
                  {"%4", "%4"});
}

Test(identifier, dblp_urls) {
  EXPECT_EXAMPLES(dblp_key_in_url, {"https://dblp.org/rec/conf/a/B", "conf/a/B"},
                  {"http://dblp.l3s.de/d2r/resource/publications/conf/a/B", "conf/a/B"},
                  {"https://example.org/rec/a", ""});
  EXPECT_EXAMPLES(person_short_id, {"https://dblp.org/pid/78/459-1.html", "78/459-1"},
                  {"urn:a", "urn:a"});
}

Test(identifier, only_http_is_the_web) {
  cr_expect(is_web_url(TEXT("HTTPS://example.org")));
  cr_expect_not(is_web_url(TEXT("javascript:void(0)")) || is_web_url(TEXT("http://")));
}
