#include "indexer/read/rdf/literal.h"
#include "support/unit.h"

Test(literal, line_breaks_become_spaces) {
  EXPECT_EXAMPLES(literal_clean, {" a\n    b\t", "a b"}, {"a  b", "a  b"}, {"\n", ""});
}

Test(literal, years) {
  EXPECT_EXAMPLES(literal_year, {"2019-03-01", "2019"}, {"01/03/2019", "2019"},
                  {"March 1, 2019", "2019"}, {"c2019", "2019"}, {"20190301", "2019"}, {"0002", ""},
                  {"12345", ""}, {"n.d.", ""});
}

Test(literal, months) {
  EXPECT_EXAMPLES(literal_month, {"3", "3"}, {"--03", "3"}, {"March", "3"}, {"13", ""}, {"", ""});
  EXPECT_EXAMPLES(literal_month_of_date, {"2019-03-01", "3"}, {"2019-01-01", ""},
                  {"01/03/2019", ""}, {"2019-2020", ""}, {"1 Dec 2019", "12"});
}

Test(literal, an_unnamed_isbn_needs_its_check_digit) {
  EXPECT_EXAMPLES(literal_isbn, {"978-0-306-40615-7", "978-0-306-40615-7"},
                  {"978-0-306-40615-8", ""}, {"080442957X", "080442957X"},
                  {"urn:isbn:9780306406158", "9780306406158"}, {"ISBN 12", ""});
}

Test(literal, inverted_names_are_turned_but_those_of_bodies_are_not) {
  EXPECT_EXAMPLES(literal_name, {"Lovelace, Ada", "Ada Lovelace"},
                  {"Lovelace, Ada, 1815-1852", "Ada Lovelace"},
                  {"Steele, Jr., Guy", "Guy Steele Jr."}, {"Guy Steele, Jr.", "Guy Steele, Jr."},
                  {"University of California, Berkeley", "University of California, Berkeley"});
}

Test(literal, ranks_keep_their_order) {
  cr_expect_lt(literal_rank(TEXT("2")), literal_rank(TEXT(" 10 ")));
  cr_expect_lt(literal_rank(TEXT("first")), literal_rank(TEXT("last")));
  cr_expect_gt(literal_rank(TEXT("0")), 0);
  cr_expect_eq(literal_rank(TEXT("some")), 0);
}
