// A person's name, in the ways that people type one.
#include "indexer/text/names.h"
#include "indexer/text/dblp_style.h"
#include "search/query/parser.h"

enum { MAX_INITIALS = 3, MAX_LEADING_WORDS = 8 };

// Whether a hyphen or nothing stands between two words, as in "Jean-Pierre", "J.-P." or "李明".
static bool are_attached(const QueryWord *word, const QueryWord *next) {
  if (next->span.data < text_end(word->span))
    return false;
  Text between = text_between(text_end(word->span), next->span.data);
  return text_count(between, '-') || !(text_count(between, ' ') || text_count(between, '.'));
}

// Marks the words between the first name and the family name. The latter starts at `family`, or is
// the last word if that is 0.
static void mark_middle_names(QueryWord *words, size_t count, size_t family) {
  size_t first = 0;
  while (first + 1 < count &&
         !(words[first].initial && !text_count(words[first].span, '-') &&
           text_end(words[first].span) == words[first + 1].span.data) &&
         are_attached(&words[first], &words[first + 1]))
    first++;
  if (!family && count > 1 && !words[count - 1].initial) {
    family = count - 1 - (count > 2 && is_name_suffix(words[count - 1].span));
    while (family && are_attached(&words[family - 1], &words[family]) && !words[family - 1].initial)
      family--;
  }
  if (first >= family || family >= count)
    return;
  words[first].before_middle = true;
  for (size_t i = first + 1; i < family; i++)
    words[i].middle = true;
}

static void add_words_of(QueryParser *parser, Text part, const Item *item) {
  Tokenizer words;
  for (tokenizer_start(&words, part); tokenizer_next(&words);)
    add_query_word(parser, &words, item);
}

// "GE", "G.E." and "G E" are, but "Ge" is a name.
static bool is_initials(Text text) {
  size_t letters = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (!is_upper(text.data[i]) && !is_one_of(text.data[i], ".- ") &&
        !(is_letter(text.data[i]) && !is_alnum(text_at(text, i + 1)) &&
          !is_alnum(text_at(text, i - 1))))
      return false;
    letters += is_letter(text.data[i]);
  }
  return letters && letters <= MAX_INITIALS;
}

static void add_initials(QueryParser *parser, Text initials) {
  for (size_t i = 0; i < initials.size; i++)
    if (is_letter(initials.data[i]))
      PUSH(parser->query->words,
           (QueryWord){
               arena_copy(&parser->query->arena, (Text){&(char){to_lower(initials.data[i])}, 1}),
               {initials.data + i, 1},
               .initial = true});
}

// Without `family`, `given` is the whole name.
static void add_name(QueryParser *parser, Item item, Text given, Text family, bool as_initials) {
  Query *query = parser->query;
  item.first_word = query->words.count;
  if (as_initials)
    add_initials(parser, given);
  else
    add_words_of(parser, given, &item);
  size_t family_start = query->words.count - item.first_word;
  add_words_of(parser, family, &item);
  item.word_count = query->words.count - item.first_word;
  if (!item.word_count)
    return;
  if (!item.whole_name)
    mark_middle_names(query->words.items + item.first_word, item.word_count,
                      family_start < item.word_count ? family_start : 0);
  PUSH(query->items, item);
}

static bool has_two_letters_together(Text text) {
  for (size_t i = 0; i < text.size; i++)
    if (is_letter(text.data[i]) && is_letter(text_at(text, i + 1)))
      return true;
  return false;
}

// Splits "GE Hinton", "Hinton GE" or "Hinton G. E.". "G. E. Hinton" needs no second reading.
static bool take_initials(Text name, Text *initials, Text *family) {
  *family = name;
  *initials = text_next_field(family);
  if (is_initials(*initials) && has_two_letters_together(*initials))
    return text_trim(*family).size && !is_initials(*family);
  for (size_t space = initials->size; space < name.size; space++) {
    *family = text_head(name, space);
    *initials = text_from(name, space);
    if (name.data[space] == ' ' && is_initials(*initials))
      return !is_initials(*family) && !is_name_suffix(text_trim(*initials));
  }
  return false;
}

void add_name_items(QueryParser *parser, Item item) {
  item.number = name_number(text_trim(item.value));
  item.whole_name = item.number.size;
  Text given = name_without_number(text_trim(item.value)), family = NO_TEXT;
  if (text_count(given, ',') == 1 && !text_contains(given, TEXT("Jr")))
    family = text_split(&given, ',');
  size_t before = parser->query->items.count;
  add_name(parser, item, given, family, false);
  item.alternative = true;
  if (!item.whole_name && parser->query->items.count > before &&
      (family.size ? is_initials(given) && has_two_letters_together(given)
                   : take_initials(given, &given, &family)))
    add_name(parser, item, given, family, true);
}

// "Sen_Liu" of "Sen_Liu_0002". A homonym number is no word of a name.
static Text underscored_without_number(Text name) {
  Text last = text_after_last(name, '_');
  uint64_t number;
  return last.size == 4 && name.size > 5 && text_to_number(last, &number)
             ? text_head(name, name.size - 5)
             : name;
}

void add_exact_name_item(QueryParser *parser, Item item) {
  Query *query = parser->query;
  item.first_word = query->words.count;
  Tokenizer words;
  tokenizer_start(&words,
                  (item.verbatim ? name_without_number : underscored_without_number)(item.value));
  for (; item.word_count < MAX_LEADING_WORDS && tokenizer_next(&words); item.word_count++)
    PUSH(query->words, (QueryWord){arena_copy(&query->arena, words.form),
                                   item.verbatim ? item.span : words.span, .exact = true});
  PUSH(query->items, item);
}
