#include "indexer/text/dates.h"
#include "support/unit.h"

Test(dates, years) {
  EXPECT_EXAMPLES(date_year, {"2019-03-01", "2019"}, {"01/03/2019", "2019"},
                  {"March 1, 2019", "2019"}, {"c2019", "2019"}, {"20190301", "2019"}, {"0002", ""},
                  {"12345", ""}, {"n.d.", ""});
}

Test(dates, months) {
  EXPECT_EXAMPLES(month_parse, {"3", "3"}, {"--03", "3"}, {"March", "3"}, {"13", ""}, {"", ""});
  EXPECT_EXAMPLES(date_month, {"2019-03-01", "3"}, {"2019-01-01", ""}, {"01/03/2019", ""},
                  {"2019-2020", ""}, {"1 Dec 2019", "12"});
}
