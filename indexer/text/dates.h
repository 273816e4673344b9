// Years and months, in the ways that data spells them. The results are digits, or empty.
#pragma once

#include "indexer/base/text.h"

enum { FIRST_YEAR = 1000, LAST_YEAR = 2199 };

// "2019" from "2019-03-01", "01/03/2019", "March 1, 2019", "c2019", "20190301"...
Text date_year(Text text);
// "3", from only those dates that cannot be misread.
Text date_month(Text text);
// "3" from "3", "--03" or "March".
Text month_parse(Text text);
