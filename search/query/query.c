#include "search/query/query.h"

#include "indexer/format/record.h"
#include "indexer/text/identifier.h"
#include "indexer/text/tokenizer.h"

static const struct {
  const char *name;
  ItemKind kind, exact_kind; // The latter is for a value that ends in a colon.
  Scope scope;
} fields[] = {
    {"title:", ITEM_WORDS, ITEM_WORDS, SCOPE_TITLE},
    {"author:", ITEM_WORDS, ITEM_AUTHOR, SCOPE_NAME},
    {"venue:", ITEM_WORDS, ITEM_VENUE, SCOPE_VENUE},
    {"pid:", ITEM_PERSON_ID, ITEM_PERSON_ID, SCOPE_NAME},
    {"year:", ITEM_YEARS, ITEM_YEARS, SCOPE_ANY},
    {"type:", ITEM_TYPE, ITEM_TYPE, SCOPE_ANY},
    {"source:", ITEM_SOURCE, ITEM_SOURCE, SCOPE_ANY},
    {"stream:", ITEM_STREAM, ITEM_STREAM, SCOPE_ANY},
    {"streamid:", ITEM_STREAM, ITEM_STREAM, SCOPE_ANY},
    {"toc:", ITEM_TOC, ITEM_TOC, SCOPE_ANY},
};

typedef struct {
  Query *query;
  const QueryOptions *options;
  Text text, rest;
} QueryParser;

static int take_field(Text *text) {
  for (int i = 0; i < (int)COUNT(fields); i++) {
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

static void add_word(QueryParser *parser, const Tokenizer *words, const Item *item, bool quoted) {
  Query *query = parser->query;
  QueryWord word = {.form = words->form, .span = words->span};
  Text after = text_between(text_end(words->span), text_end(parser->text));
  word.starred = text_drop(&word.form, TEXT("*")) || text_at(after, 0) == '*';
  word.form = arena_copy(&query->arena, word.form);
  word.exact = text_at(after, 0) == '$' && !is_alnum(text_at(after, 1)) &&
               !text_contains(text_between(item->value.data, words->span.data), TEXT("$"));
  query->operators += word.exact;
  bool typing = parser->options->last_is_prefix && !item->negated &&
                (!after.size || text_equal(after, TEXT("-")));
  word.prefix =
      !word.exact && (word.starred || typing || (parser->options->all_are_prefixes && !quoted));
  word.exact |= parser->options->all_are_prefixes;
  Text rest = word.form;
  bool one_letter = !is_digit((char)text_next_character(&rest)) && !rest.size && !words->ideograph;
  word.initial = one_letter && !word.prefix && !word.exact &&
                 (item->scope == SCOPE_NAME || (item->scope == SCOPE_ANY && !quoted &&
                                                !item->negated && text_at(after, 0) == '.'));
  PUSH(query->words, word);
}

// "Sen_Liu" of "Sen_Liu_0002". A homonym number is no word of a name.
static Text exact_name_without_number(Text name) {
  Text last = text_after_last(name, '_');
  uint64_t number;
  return last.size == 4 && name.size > 5 && text_to_number(last, &number)
             ? text_head(name, name.size - 5)
             : name;
}

static void add_phrase(QueryParser *parser, Item item, bool quoted) {
  Query *query = parser->query;
  Text parts[2] = {item.value, NO_TEXT};
  if (item.kind == ITEM_AUTHOR) {
    parts[0] = exact_name_without_number(item.value);
  } else if (item.scope == SCOPE_NAME) {
    item.number = name_number(text_trim(item.value));
    item.whole_name = item.number.size;
    parts[0] = name_without_number(text_trim(item.value));
    if (text_count(parts[0], ',') == 1 && !text_contains(parts[0], TEXT("Jr")))
      parts[1] = text_split(&parts[0], ',');
  }
  item.first_word = query->words.count;
  Tokenizer words;
  for (size_t part = 0; part < COUNT(parts); part++)
    for (tokenizer_start(&words, parts[part]); tokenizer_next(&words);)
      add_word(parser, &words, &item, quoted);
  item.word_count = query->words.count - item.first_word;
  if (item.word_count || item.kind != ITEM_WORDS)
    PUSH(query->items, item);
}

static bool is_homonym_number(Text form) {
  uint64_t number;
  return form.size == 4 && text_to_number(form, &number) &&
         (number < FIRST_YEAR || number > LAST_YEAR);
}

// Each word is a condition of its own, but a run of ideographs is one phrase.
static void add_words(QueryParser *parser, Item item) {
  Query *query = parser->query;
  const char *ideograph_end = NULL;
  Tokenizer words;
  for (tokenizer_start(&words, item.value); tokenizer_next(&words);) {
    add_word(parser, &words, &item, false);
    const Item *before = query->items.count ? &LAST(query->items) : NULL;
    Item one = item;
    one.first_word = query->words.count - 1;
    one.word_count = 1;
    if (before && words.ideograph && words.span.data == ideograph_end) {
      LAST(query->items).word_count++;
    } else if (before && is_homonym_number(words.form) && before->kind == ITEM_WORDS &&
               before->word_count && !before->negated && before->scope & SCOPE_NAME) {
      Item person = {ITEM_WORDS,
                     SCOPE_NAME,
                     before->first_word + before->word_count - 1,
                     1,
                     .number = LAST(query->words).form,
                     .alternative = true};
      PUSH(query->items, one);
      PUSH(query->items, person);
    } else {
      PUSH(query->items, one);
    }
    ideograph_end = words.ideograph ? text_end(words.span) : NULL;
  }
}

// What is no range of years leaves an empty one.
static void read_years(Item *item) {
  size_t dots = text_find(item->value, TEXT(".."));
  Text last = item->value, first = dots < last.size                 ? take_bytes(&last, dots)
                                   : text_contains(last, TEXT("-")) ? text_split(&last, '-')
                                                                    : last;
  text_skip(&last, TEXT(".."));
  uint64_t low = 1, high = LAST_YEAR;
  bool valid =
      (!first.size || text_to_number(first, &low)) && (!last.size || text_to_number(last, &high));
  item->first_year = (unsigned)MAX(1, MIN(low, LAST_YEAR + 1));
  item->last_year = valid ? (unsigned)MIN(high, LAST_YEAR) : 0;
}

static bool names_record(const QueryParser *parser, Text value) {
  Arena *arena = &parser->query->arena;
  if (!text_contains(value, TEXT("/")) && !text_contains(value, TEXT(":")) &&
      !text_contains(value, TEXT("%")))
    return false;
  return doi_parse(value, arena).size || dblp_key_in_url(value, arena).size ||
         (parser->options->is_record &&
          parser->options->is_record(parser->options->context, value));
}

static void parse_item(QueryParser *parser, Item item) {
  int field = take_field(&parser->rest);
  bool quoted = take_quoted(&parser->rest, &item.value);
  if (!quoted)
    item.value = take_value(&parser->rest, field >= 0);
  if (field >= 0) {
    parser->query->operators++;
    item.scope = fields[field].scope;
    item.kind = !quoted && text_drop(&item.value, TEXT(":")) ? fields[field].exact_kind
                                                             : fields[field].kind;
  } else if (names_record(parser, item.value)) {
    item.kind = ITEM_RECORD;
  }
  item.quoted = quoted;
  Text after = parser->rest;
  if (item.kind == ITEM_YEARS)
    read_years(&item);
  if (item.kind != ITEM_WORDS && item.kind != ITEM_AUTHOR)
    PUSH(parser->query->items, item);
  else if (quoted || field >= 0 || item.negated || item.alternative || take_bar(&after))
    add_phrase(parser, item, quoted);
  else
    add_words(parser, item);
}

static bool take_exclusion(QueryParser *parser) {
  Text rest = parser->rest, next;
  if ((rest.data != parser->text.data && !is_space(rest.data[-1])) || !text_skip(&rest, TEXT("-")))
    return false;
  Tokenizer words;
  tokenizer_start(&words, next = rest);
  if (!take_quote(&next) && !(tokenizer_next(&words) && words.span.data == rest.data))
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

bool query_parse(Query *query, Text text, const QueryOptions *options, Error *error) {
  int most_bytes = options->filter ? MAX_FILTER_BYTES : MAX_QUERY_BYTES;
  if (text.size > (size_t)most_bytes)
    return FAIL(error, "the %s is too long: the limit is %d bytes",
                options->filter ? "filter" : "query", most_bytes);
  query->text = text;
  query->is_loose = options->loose;
  query->is_filter = options->filter;
  QueryParser parser = {query, options, text, options->plain ? NO_TEXT : text};
  if (options->plain)
    add_words(&parser, (Item){.scope = SCOPE_ANY, .value = text});
  while ((parser.rest = text_trim(parser.rest)).size)
    parse_clause(&parser);
  if (options->filter)
    return check_filter_size(query, error);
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

bool query_value_is(Text value, Text name) {
  if (value.size != name.size)
    return false;
  for (size_t i = 0; i < name.size; i++)
    if (to_lower(value.data[i]) != to_lower(name.data[i]) &&
        !(value.data[i] == '_' && name.data[i] == ' '))
      return false;
  return true;
}
