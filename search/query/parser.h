// What the files that parse a query share.
#pragma once

#include "indexer/text/tokenizer.h"
#include "search/query/query.h"

typedef struct {
  Query *query;
  const QueryOptions *options;
  Text text, rest;
  bool is_prose; // a reference or a question, in which a dash may be a slip
} QueryParser;

// words.c
void add_query_word(QueryParser *parser, const Tokenizer *words, const Item *item);
// Adds an item with all the words of its value, side by side.
void add_phrase_item(QueryParser *parser, Item item);
// Adds an item for each word of the value.
void add_word_items(QueryParser *parser, Item item);

// names.c
// Adds the item of an author: value, and an alternative if it may have initials without stops.
void add_name_items(QueryParser *parser, Item item);
// Adds an item for exactly one name. Its words only lead to the docs.
void add_exact_name_item(QueryParser *parser, Item item);

// values.c
// What is no range of years leaves an empty one.
void read_years(Item *item);
// The kind of identifier that a value without a field is, or ITEM_WORDS.
ItemKind kind_of_value(const QueryParser *parser, Text value);
// "DOI: " and the like belong to the identifier that follows them.
void skip_label(QueryParser *parser);
// arXiv prints "[cs.CL]" after an id.
void skip_subject_class(QueryParser *parser, Text identifier);

// cut_down.c
// Drops words until the query fits one plan, or only conditions are left.
void query_cut_down(Query *query);
