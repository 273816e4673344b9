// What callers of a search need to know of the query language. docs/queries.md describes it.
#pragma once

#include "indexer/base/error.h"

enum { MAX_QUERY_BYTES = 4096, MAX_QUERY_WORDS = 128 };
// A text of more words than that is cut down, and may have this many bytes.
enum { MAX_QUESTION_BYTES = 32768 };
// A site's own filter may list all the members of an institute.
enum { MAX_FILTERS = 32, MAX_FILTER_BYTES = 65536, MAX_FILTER_WORDS = 4096 };

// Where in a record a word may stand.
typedef enum {
  SCOPE_TITLE = 1,
  SCOPE_NAME = 2,
  SCOPE_VENUE = 4,
  SCOPE_TEXT = 8, // the abstract and keywords
  SCOPE_ANY = 15,
  SCOPE_NOT_NAME = SCOPE_ANY - SCOPE_NAME,
} Scope;

// The length of "author:" and the like at the start of a text, or 0.
size_t query_field_size(Text text);
// Fails if a filter is past the limits, or has no condition and so would keep every record.
bool query_check_filter(Text filter, Error *error);
