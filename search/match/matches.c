#include "search/match/matches.h"

void matches_free(Matches *matches) {
  if (!matches)
    return;
  set_return(matches->resources, matches->docs);
  plan_return(matches->resources, matches->plan);
  query_free(&matches->query);
  free(matches->whole_titles.items);
  free(matches);
}
