// What is behind the handles of search/pubdex.h. It is for the code that implements that header.
#pragma once

#include "search/match/resources.h"
#include "search/pubdex.h"
#include "search/restriction.h"

struct Pubdex {
  Index *whole;
  const Index *index; // what searches see: `whole`, or the restriction's view
  Restriction *restriction;
};

struct Searcher {
  const Pubdex *pubdex;
  Resources resources;
};

// Starts a public call, whose failures go to `error`.
Resources *searcher_resources(Searcher *searcher, Error *error);
