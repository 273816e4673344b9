#include "indexer/text/identifier.h"
#include "support/unit.h"

Test(identifier, dois) {
  EXPECT_EXAMPLES(doi_parse, {"10.1109/X.1", "10.1109/X.1"}, {" DOI: 10.1109/X ", "10.1109/X"},
                  {"http://dx.doi.org/10.1109/a%3Cb", "10.1109/a<b"},
                  {"DOI doi.org%2F10.1109%2FX", "10.1109/X"}, {"10.1109/", ""}, {"10.5/3", ""},
                  {"https://example.org/10.1109/X", ""});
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
