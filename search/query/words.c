// The words of an item's value.
#include "indexer/format/record.h"
#include "search/query/parser.h"

void add_query_word(QueryParser *parser, const Tokenizer *words, const Item *item) {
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
  word.prefix = !word.exact &&
                (word.starred || typing || (parser->options->all_are_prefixes && !item->quoted));
  word.exact |= parser->options->all_are_prefixes;
  Text rest = word.form;
  bool one_letter = !is_digit((char)text_next_character(&rest)) && !rest.size && !words->ideograph;
  word.initial = one_letter && !word.prefix && !word.exact &&
                 (item->scope == SCOPE_NAME || (item->scope == SCOPE_ANY && !item->quoted &&
                                                !item->negated && text_at(after, 0) == '.'));
  PUSH(query->words, word);
}

void add_phrase_item(QueryParser *parser, Item item) {
  Query *query = parser->query;
  item.first_word = query->words.count;
  Tokenizer words;
  for (tokenizer_start(&words, item.value); tokenizer_next(&words);)
    add_query_word(parser, &words, &item);
  item.word_count = query->words.count - item.first_word;
  if (item.word_count)
    PUSH(query->items, item);
}

static bool is_homonym_number(Text form) {
  uint64_t number;
  return form.size == 4 && text_to_number(form, &number) &&
         (number < FIRST_YEAR || number > LAST_YEAR);
}

// Each word is a condition of its own, but a run of ideographs is one phrase.
void add_word_items(QueryParser *parser, Item item) {
  Query *query = parser->query;
  const char *ideograph_end = NULL;
  Tokenizer words;
  for (tokenizer_start(&words, item.value); tokenizer_next(&words);) {
    add_query_word(parser, &words, &item);
    const Item *before = query->items.count ? &LAST(query->items) : NULL;
    Item one = item;
    one.first_word = query->words.count - 1;
    one.word_count = 1;
    one.span = words.span;
    if (before && words.ideograph && words.span.data == ideograph_end) {
      LAST(query->items).word_count++;
    } else if (before && is_homonym_number(words.form) && before->kind == ITEM_WORDS &&
               before->word_count && !before->negated && before->scope & SCOPE_NAME) {
      Item person = {ITEM_WORDS,
                     SCOPE_NAME,
                     before->first_word + before->word_count - 1,
                     1,
                     .number = LAST(query->words).form,
                     .span = words.span,
                     .alternative = true};
      PUSH(query->items, one);
      PUSH(query->items, person);
    } else {
      PUSH(query->items, one);
    }
    ideograph_end = words.ideograph ? text_end(words.span) : NULL;
  }
}
