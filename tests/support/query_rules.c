#include "support/query_rules.h"

static bool lies_within(Text part, Text whole) {
  return !part.size || (part.data >= whole.data && text_end(part) <= text_end(whole));
}

static const char *broken_rule(const Query *query, Text text) {
  EACH (word, query->words)
    if (!word->form.size || !text_is_utf8(word->form) || !lies_within(word->span, text))
      return "a word is not empty, is UTF-8, and stands in the text";
  if (query->items.count && query->items.items[0].alternative)
    return "an alternative follows another item";
  EACH (item, query->items) {
    if (item->first_word + item->word_count > query->words.count ||
        (item->kind == ITEM_WORDS && !item->word_count) || !lies_within(item->span, text) ||
        (!item->verbatim && !lies_within(item->value, text)))
      return "an item's words and value exist";
    if (item->alternative && item->negated != item[-1].negated)
      return "alternatives are excluded together";
  }
  return NULL;
}

const char *query_broken_rule(Text text, unsigned flags) {
  QueryOptions options = {.filter = flags & 1,
                          .last_is_prefix = flags & 2,
                          .all_are_prefixes = flags & 4,
                          .loose = flags & 8};
  Query query = {0};
  Error error;
  bool parsed = query_parse(&query, text, &options, &error);
  bool fits = options.filter
                  ? text.size <= MAX_FILTER_BYTES
                  : text.size <= (query.words_dropped ? MAX_QUESTION_BYTES : MAX_QUERY_BYTES) &&
                        query_fits_one_plan(&query);
  EACH (item, query.items)
    fits &= item->word_count <= MAX_QUERY_WORDS;
  fits &= query.words.count <= MAX_FILTER_WORDS && query.items.count <= MAX_FILTER_WORDS;
  const char *rule = parsed == fits ? broken_rule(&query, text) : "only the limits refuse a query";
  query_free(&query);
  return rule;
}
