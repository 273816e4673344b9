// Cleans the texts that vocabularies have for the parts of a record. The results are parts of the
// argument or lie in `arena`, and are empty if the text is no such thing.
#pragma once

#include "indexer/base/memory.h"

// Trims, and makes one space of each line break with its indentation.
Text literal_clean(Text text, Arena *arena);
// "2019" from "2019-03-01", "01/03/2019", "March 1, 2019", "c2019", "20190301"...
Text literal_year(Text text);
// "3" from "3", "--03" or "March". literal_month_of_date takes only dates that cannot be misread.
Text literal_month(Text text);
Text literal_month_of_date(Text text);
Text literal_isbn(Text text);
// "Ada Lovelace" from "Lovelace, Ada" or "Lovelace, Ada, 1815-1852"; other names stay.
Text literal_name(Text text, Arena *arena);
// A rank as a number; "first", "middle" and "last" count too. 0 if it is none.
uint32_t literal_rank(Text text);
