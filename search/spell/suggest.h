// Words, names and venues that complete the last search, counted among its matches. So they keep
// within its filters.
#pragma once

#include "search/rank/search.h"

typedef enum { SUGGEST_WORDS, SUGGEST_AUTHORS, SUGGEST_VENUES } SuggestKind;

typedef struct {
  VECTOR(Counted) top; // the commonest first; the caller frees them
  size_t total;
  const List *names; // has their texts as keys
} Suggestions;

// Words complete the query's last word. A name or a venue must have all of its words.
// Without `needs_total` it is quicker, and `total` may be too low.
Suggestions suggest(Searcher *searcher, SuggestKind kind, size_t most, bool needs_total);
// The commonest volume of a venue that was just suggested.
const Volume *suggest_volume_of_venue(const Searcher *searcher, uint32_t venue);
