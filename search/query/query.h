// Text -> a list of conditions. No text is a syntax error; docs/queries.md has the language.
#pragma once

#include "indexer/base/buffer.h"
#include "search/query/language.h"

enum { MAX_NAME_WORDS = 16 }; // What has more is not a person's name.

typedef struct {
  Text form; // without the star of a prefix
  Text span; // in the query
  bool prefix, starred, initial;
  bool exact;         // no plural or singular, and no joining or splitting
  bool middle;        // a middle name, which a record may lack
  bool before_middle; // A record may have middle names after it.
} QueryWord;

typedef enum {
  ITEM_WORDS,  // one word, or a phrase
  ITEM_AUTHOR, // exactly this name, with underscores for spaces
  ITEM_VENUE,  // likewise
  ITEM_PERSON, // the one with this identifier, or with this name and no identifier
  ITEM_PERSON_ID,
  ITEM_ORCID,
  ITEM_RECORD,
  ITEM_YEARS,
  ITEM_TYPE,
  ITEM_SOURCE,
  ITEM_STREAM,
  ITEM_TOC,
} ItemKind;

typedef struct {
  ItemKind kind;
  Scope scope;
  size_t first_word, word_count;
  Text value;
  Text span;       // in the query, with its field and its dash
  Text number;     // a homonym number that the name must have
  bool whole_name; // The words must be all of the name.
  unsigned first_year, last_year;
  bool negated, quoted;
  bool verbatim;    // The value is to be matched byte for byte.
  bool alternative; // It or the item before it must hold.
} Item;

typedef struct {
  Text text;
  bool is_filter; // It is never relaxed, does not rank and is not highlighted.
  bool is_loose;  // Its words stand for their other forms and for what they abbreviate.
  VECTOR(QueryWord) words;
  VECTOR(Item) items;
  size_t words_dropped; // to make it fit one plan
  unsigned operators;   // exclusions, bars, fields and dollars
  Arena arena;
} Query;

typedef struct {
  bool filter, loose;
  bool plain; // No sign is an operator.
  bool last_is_prefix;
  bool all_are_prefixes; // as on dblp.org
  // Whether a text is some record's key, which its looks do not tell. May be NULL.
  bool (*is_record)(void *context, Text text);
  void *context;
} QueryOptions;

// Fills a zeroed query, which borrows from the text. Fails only past the limits.
bool query_parse(Query *query, Text text, const QueryOptions *options, Error *error);
void query_free(Query *query);

// The number of items from `first` on that are alternatives to each other.
size_t query_clause_size(const Query *query, size_t first);
// Its words, once for each item that has them; or its items, if those are more.
size_t query_size(const Query *query);
static inline bool query_fits_one_plan(const Query *query) {
  return query_size(query) <= MAX_QUERY_WORDS;
}
// Whether a name or a venue is the one that an exact value such as Sen_Liu_0002 spells.
bool query_value_is(Text value, Text name);
// The same for an item's value, which may be verbatim.
static inline bool item_value_is(const Item *item, Text name) {
  return (item->verbatim ? text_equal : query_value_is)(item->value, name);
}
