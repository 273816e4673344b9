#include "search/verify/words.h"

#include "indexer/text/latex.h"
#include "indexer/text/tokenizer.h"

#include <utf8proc.h>

enum { FIRST_GREEK = 0x3B1, LAST_GREEK = 0x3C9, FIRST_CITED_YEAR = 1800, LAST_CITED_YEAR = 2199 };

typedef struct {
  VECTOR(Word) words;
  Buffer keys;
  const char *last_end;
} WordCollector;

static void add_word(WordCollector *collector, size_t key_start, Text span) {
  PUSH(collector->words, (Word){{NULL, collector->keys.count - key_start},
                                span,
                                text_between(collector->last_end, span.data)});
  collector->last_end = text_end(span);
}

static void add_key(Text form, KeyKind kind, Buffer *keys) {
  Text rest = form;
  int32_t first = text_next_character(&rest);
  const LatexSymbol *greek =
      first >= FIRST_GREEK && first <= LAST_GREEK ? latex_symbol_for(first) : NULL;
  if (greek) {
    Text name = text_of(greek->command);
    text_skip(&name, TEXT("var"));
    buffer_add(keys, name);
  }
  fold_word(greek ? rest : form, kind, keys);
}

Words words_of(Text text, KeyKind kind, Arena *arena) {
  WordCollector collector = {.last_end = text.data};
  RESERVE(collector.words, text.size / 4);
  RESERVE(collector.keys, text.size);
  Tokenizer tokenizer;
  for (tokenizer_start(&tokenizer, text); tokenizer_next(&tokenizer);) {
    Text gap = text_between(collector.last_end, tokenizer.span.data);
    size_t ampersand = gap.size == 1 && *gap.data == ' ' ? 1 : text_find(gap, TEXT("&"));
    if (ampersand < gap.size) {
      buffer_add(&collector.keys, TEXT("and"));
      add_word(&collector, collector.keys.count - 3, (Text){gap.data + ampersand, 1});
    }
    size_t start = collector.keys.count;
    add_key(tokenizer.form, kind, &collector.keys);
    if (collector.keys.count > start)
      add_word(&collector, start, tokenizer.span);
  }
  Word *items = arena_allocate(arena, (collector.words.count + 1) * sizeof *items);
  Words words = {items, collector.words.count, arena_copy(arena, buffer_text(&collector.keys))};
  const char *key = words.joined.data;
  for (size_t i = 0; i < words.count; key += items[i++].key.size) {
    items[i] = collector.words.items[i];
    items[i].key.data = key;
  }
  free(collector.words.items);
  buffer_free(&collector.keys);
  return words;
}

Words words_part(Words words, size_t first, size_t end) {
  if (first >= end)
    return (Words){words.items, 0, NO_TEXT};
  return (Words){words.items + first, end - first,
                 text_between(words.items[first].key.data, text_end(words.items[end - 1].key))};
}

Text words_span(Words words) {
  return words.count ? text_between(words.items[0].span.data, text_end(LAST(words).span)) : NO_TEXT;
}

bool key_is_among(Text key, const char *list) {
  for (const char *at = list; key.size && (at = strchr(at + 1, *key.data));)
    if (at[-1] == ' ' && !strncmp(at, key.data, key.size) && at[key.size] == ' ')
      return true;
  return false;
}

bool words_have_any(Words words, const char *list) {
  EACH (word, words)
    if (key_is_among(word->key, list))
      return true;
  return false;
}

bool words_have(Words words, Text key) {
  EACH (word, words)
    if (text_equal(word->key, key))
      return true;
  return false;
}

bool word_follows(const Word *word, const char *signs) {
  for (size_t i = 0; i < word->gap.size; i++)
    if (is_one_of(word->gap.data[i], signs))
      return true;
  return false;
}

bool word_follows_dash(const Word *word) {
  return word->gap.size > 1 && (word_follows(word, "-") || text_contains(word->gap, TEXT("—")) ||
                                text_contains(word->gap, TEXT(" –")));
}

bool word_is_acronym(const Word *word) {
  for (size_t i = 1; i < word->span.size; i++)
    if (is_upper(word->span.data[i]))
      return true;
  return false;
}

unsigned word_year(const Word *word) {
  Text key = word->key;
  uint64_t year;
  return (key.size == 4 || (key.size == 5 && is_letter(text_last(key)))) &&
                 text_to_number(text_head(key, 4), &year) && year >= FIRST_CITED_YEAR &&
                 year <= LAST_CITED_YEAR
             ? (unsigned)year
             : 0;
}

bool word_is_capitalized(const Word *word) {
  Text span = word->span;
  return utf8proc_isupper(text_next_character(&span));
}
