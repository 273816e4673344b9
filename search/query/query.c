// Operators and fields. words.c, names.c and values.c read the values.
#include "search/query/parser.h"

static const struct {
  const char *name;
  ItemKind kind, exact_kind; // The latter is for a value that ends in a colon, or is verbatim.
  Scope scope;
} fields[] = {
    {"title:", ITEM_WORDS, ITEM_WORDS, SCOPE_TITLE},
    {"author:", ITEM_WORDS, ITEM_AUTHOR, SCOPE_NAME},
    {"venue:", ITEM_WORDS, ITEM_VENUE, SCOPE_VENUE},
    {"pid:", ITEM_PERSON_ID, ITEM_PERSON_ID, SCOPE_NAME},
    {"person:", ITEM_PERSON, ITEM_PERSON, SCOPE_NAME},
    {"orcid:", ITEM_ORCID, ITEM_ORCID, SCOPE_NAME},
    {"doi:", ITEM_RECORD, ITEM_RECORD, SCOPE_ANY},
    {"arxiv:", ITEM_RECORD, ITEM_RECORD, SCOPE_ANY},
    {"year:", ITEM_YEARS, ITEM_YEARS, SCOPE_ANY},
    {"type:", ITEM_TYPE, ITEM_TYPE, SCOPE_ANY},
    {"source:", ITEM_SOURCE, ITEM_SOURCE, SCOPE_ANY},
    {"stream:", ITEM_STREAM, ITEM_STREAM, SCOPE_ANY},
    {"streamid:", ITEM_STREAM, ITEM_STREAM, SCOPE_ANY},
    {"toc:", ITEM_TOC, ITEM_TOC, SCOPE_ANY},
};

static int take_field(Text *text) {
  enum { MAX_FIELD_BYTES = 16 };
  bool has_colon = text_count(text_head(*text, MAX_FIELD_BYTES), ':');
  for (int i = 0; has_colon && i < (int)COUNT(fields); i++) {
    Text rest = *text;
    if (text_skip(&rest, text_of(fields[i].name)) && rest.size && !is_space(*rest.data)) {
      *text = rest;
      return i;
    }
  }
  return -1;
}

size_t query_field_size(Text text) {
  Text rest = text;
  take_field(&rest);
  return text.size - rest.size;
}

static bool take_quote(Text *text) {
  return text_skip(text, TEXT("\"")) || text_skip(text, TEXT("“")) || text_skip(text, TEXT("”")) ||
         text_skip(text, TEXT("„"));
}

// A quote after a backslash is LaTeX's diaeresis.
static bool take_quoted(Text *text, Text *inside) {
  Text start = *text;
  if (!take_quote(&start))
    return false;
  for (Text rest = start; rest.size; rest = text_from(rest, 1)) {
    *inside = text_between(start.data, rest.data);
    if (text_last(*inside) != '\\' && take_quote(&rest)) {
      *text = rest;
      return true;
    }
  }
  return false;
}

// ="...", in which only \" and \\ are special.
static bool take_verbatim(Text *text, Arena *arena, Text *value) {
  Text rest = *text;
  if (!text_skip(&rest, TEXT("=\"")))
    return false;
  size_t end = 0;
  while (end < rest.size && rest.data[end] != '"')
    end += rest.data[end] == '\\' && is_one_of(text_at(rest, end + 1), "\"\\") ? 2 : 1;
  char *bytes = arena_allocate(arena, end + 1);
  *value = (Text){bytes, 0};
  for (size_t i = 0; i < end; i++) {
    i += rest.data[i] == '\\' && is_one_of(text_at(rest, i + 1), "\"\\");
    bytes[value->size++] = rest.data[i];
  }
  *text = text_from(rest, end + 1);
  return true;
}

// Up to a space or a bar. An exact value may have bars of its own.
static Text take_value(Text *text, bool fielded) {
  Text rest = *text, value = text_next_field(&rest);
  bool exact = fielded && text_last(value) == ':';
  for (size_t i = 0; i < value.size; i++)
    if (value.data[i] == '|' &&
        (!exact || text_at(value, i - 1) == ':' || query_field_size(text_from(value, i + 1))))
      value.size = i;
  return take_bytes(text, value.size);
}

static bool take_bar(Text *text) {
  Text rest = text_trim(*text);
  if (!text_skip(&rest, TEXT("|")))
    return false;
  *text = text_trim(rest);
  return true;
}

static void add_items(QueryParser *parser, Item item, bool fielded) {
  Text after = parser->rest;
  if (item.kind == ITEM_YEARS)
    read_years(&item);
  if (item.kind == ITEM_RECORD)
    skip_subject_class(parser, item.value);
  if (item.kind == ITEM_AUTHOR || item.kind == ITEM_PERSON)
    add_exact_name_item(parser, item);
  else if (item.kind != ITEM_WORDS)
    PUSH(parser->query->items, item);
  else if (item.scope == SCOPE_NAME)
    add_name_items(parser, item);
  else if (item.quoted || fielded || item.negated || item.alternative || take_bar(&after))
    add_phrase_item(parser, item);
  else
    add_word_items(parser, item);
}

static void parse_item(QueryParser *parser, Item item) {
  if (parser->rest.size)
    skip_label(parser);
  const char *start = parser->rest.data - (item.negated && !item.alternative);
  int field = take_field(&parser->rest);
  item.verbatim = field >= 0 && fields[field].exact_kind != ITEM_WORDS &&
                  take_verbatim(&parser->rest, &parser->query->arena, &item.value);
  item.quoted = item.verbatim || take_quoted(&parser->rest, &item.value);
  if (!item.quoted)
    item.value = take_value(&parser->rest, field >= 0);
  item.span = text_between(start, parser->rest.data);
  if (field >= 0) {
    parser->query->operators++;
    item.scope = fields[field].scope;
    item.kind = item.verbatim || (!item.quoted && text_drop(&item.value, TEXT(":")))
                    ? fields[field].exact_kind
                    : fields[field].kind;
  } else {
    item.kind = kind_of_value(parser, item.value);
  }
  add_items(parser, item, field >= 0);
}

// A reference has several stops, and a question many words.
static bool is_prose(Text text) {
  size_t words = 0, stops = 0;
  for (Text field; (field = text_next_field(&text)).size; words++)
    stops += is_one_of(text_last(field), ".,;:?)");
  return words >= 16 || (words >= 7 && stops >= 2);
}

// Whether the text goes on with more than conditions.
static bool has_plain_word(Text text) {
  for (Text field; (field = text_next_field(&text)).size;)
    if (*field.data != '-' && !query_field_size(field))
      return true;
  return false;
}

static bool take_exclusion(QueryParser *parser) {
  Text rest = parser->rest, next;
  if ((rest.data != parser->text.data && !is_space(rest.data[-1])) || !text_skip(&rest, TEXT("-")))
    return false;
  Tokenizer words;
  tokenizer_start(&words, next = rest);
  if (!take_quote(&next) && !(tokenizer_next(&words) && words.span.data == rest.data))
    return false;
  // Text from a PDF has "type -schemes".
  if (parser->is_prose && next.data == rest.data && !query_field_size(rest) &&
      has_plain_word(parser->rest))
    return false;
  parser->rest = rest;
  parser->query->operators++;
  return true;
}

static void parse_clause(QueryParser *parser) {
  Item item = {.scope = SCOPE_ANY, .negated = take_exclusion(parser)};
  size_t first = parser->query->items.count;
  parse_item(parser, item);
  while (take_bar(&parser->rest)) {
    parser->query->operators++;
    item.alternative = parser->query->items.count > first;
    parse_item(parser, item);
  }
}

static bool check_filter_size(const Query *query, Error *error) {
  EACH (item, query->items)
    if (item->word_count > MAX_QUERY_WORDS)
      return FAIL(error, "a phrase of the filter is too long: the limit is %d words",
                  MAX_QUERY_WORDS);
  return (query->words.count <= MAX_FILTER_WORDS && query->items.count <= MAX_FILTER_WORDS) ||
         FAIL(error, "the filter is too long: the limit is %d words", MAX_FILTER_WORDS);
}

static bool refuse_bytes(const char *what, int limit, Error *error) {
  return FAIL(error, "the %s is too long: the limit is %d bytes", what, limit);
}

bool query_parse(Query *query, Text text, const QueryOptions *options, Error *error) {
  int most_bytes = options->filter  ? MAX_FILTER_BYTES
                   : options->loose ? MAX_QUESTION_BYTES
                                    : MAX_QUERY_BYTES;
  if (text.size > (size_t)most_bytes)
    return refuse_bytes(options->filter ? "filter" : "query", most_bytes, error);
  query->text = text;
  query->is_loose = options->loose;
  query->is_filter = options->filter;
  QueryParser parser = {query, options, text, options->plain ? NO_TEXT : text,
                        !options->filter && text_count(text, '-') && is_prose(text)};
  if (options->plain)
    add_word_items(&parser, (Item){.scope = SCOPE_ANY, .value = text});
  while ((parser.rest = text_trim(parser.rest)).size)
    parse_clause(&parser);
  if (options->filter)
    return check_filter_size(query, error);
  if (options->loose)
    query_cut_down(query);
  if (text.size > MAX_QUERY_BYTES && !query->words_dropped)
    return refuse_bytes("query", MAX_QUERY_BYTES, error);
  return options->plain || query_fits_one_plan(query) ||
         FAIL(error, "the query is too long: the limit is %d words", MAX_QUERY_WORDS);
}

bool query_check_filter(Text filter, Error *error) {
  Query query = {0};
  bool valid = query_parse(&query, filter, &(QueryOptions){.filter = true}, error) &&
               (query.items.count || FAIL(error, "--filter has no word or condition"));
  query_free(&query);
  return valid;
}

void query_free(Query *query) {
  free(query->words.items);
  free(query->items.items);
  arena_free(&query->arena);
}

size_t query_clause_size(const Query *query, size_t first) {
  size_t end = first + 1;
  while (end < query->items.count && query->items.items[end].alternative)
    end++;
  return end - first;
}

size_t query_size(const Query *query) {
  size_t words = 0;
  EACH (item, query->items)
    words += item->word_count;
  return MAX(words, query->items.count);
}

bool query_value_is(Text value, Text name) {
  if (value.size != name.size)
    return false;
  for (size_t i = 0; i < name.size; i++)
    if (to_lower(value.data[i]) != to_lower(name.data[i]) &&
        !(value.data[i] == '_' && name.data[i] == ' '))
      return false;
  return true;
}
