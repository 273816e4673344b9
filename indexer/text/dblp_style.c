#include "indexer/text/dblp_style.h"

Text name_number(Text name) {
  Text last = text_from(name, name.size > 5 ? name.size - 5 : name.size);
  uint64_t number;
  return text_skip(&last, TEXT(" ")) && text_to_number(last, &number) ? last : NO_TEXT;
}

Text name_without_number(Text name) {
  return name_number(name).size ? text_head(name, name.size - 5) : name;
}

Text title_without_stop(Text title) {
  if (!text_ends(title, TEXT("..")) && title.size > 1)
    text_drop(&title, TEXT("."));
  return title;
}

Text venue_without_part(Text venue) {
  Text part = text_after_last(venue, ' ');
  size_t rest = venue.size - part.size;
  uint64_t number;
  bool numbered = rest > 1 && text_skip(&part, TEXT("(")) && text_drop(&part, TEXT(")")) &&
                  part.size <= 3 && text_to_number(part, &number);
  return numbered ? text_head(venue, rest - 1) : venue;
}
