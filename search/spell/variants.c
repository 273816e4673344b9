#include "search/spell/variants.h"

#include "indexer/base/cpu.h"
#include "indexer/text/fold.h"
#include "indexer/text/plural.h"
#include "indexer/text/tokenizer.h"

enum {
  MIN_BRIDGED_BYTES = 5,  // Xue is not Xu, even if someone is called Xü.
  MAX_BRIDGE_RARITY = 10, // Nor is Michael Michal because of one Michäl.
  MAX_SPLIT_RARITY = 4,
  MIN_MISSPELLED_BYTES = 3,
  MIN_TWICE_MISSPELLED_BYTES = 7,
  MAX_MISSPELLED_BYTES = 40,
};

static Text key_of_kind(Text form, KeyKind kind, Arena *arena) {
  Buffer key = {0};
  fold_word(form, kind, &key);
  Text copy = arena_copy(arena, buffer_text(&key));
  buffer_free(&key);
  return copy;
}

Text plain_key(Text form, Arena *arena) {
  return text_is_ascii(form) && !text_count(form, '\'') ? form
                                                        : key_of_kind(form, KEY_PLAIN, arena);
}

WordCount count_of_words(const Index *index, const Ids *words) {
  WordCount sum = {0};
  EACH (word, *words)
    word_count_add(&sum, index_word_count(index, *word));
  return sum;
}

static void add_range(const Index *index, Range range, Ids *words) {
  for (; range.start < range.end; range.start++) {
    uint32_t word = lexicon_word_at(index, range.start);
    if ((uint32_t)index_word_count(index, word).anywhere && !ids_contain(words, word))
      PUSH(*words, word);
  }
}

void variants_with_key(const Index *index, Text key, Ids *words) {
  add_range(index, lexicon_find(index, key), words);
}

// Dusseldorf and Duesseldorf are one word if the index has Düsseldorf.
static void add_bridged(const Index *index, uint32_t bridge, Text key, Arena *arena, Ids *words) {
  Text form = lexicon_form(index, bridge);
  if (text_is_ascii(form))
    return;
  Text plain = key_of_kind(form, KEY_PLAIN, arena),
       transcribed = key_of_kind(form, KEY_TRANSCRIBED, arena);
  Text other = text_equal(key, plain) ? transcribed : plain;
  uint64_t most = (uint64_t)index_word_count(index, bridge).anywhere * MAX_BRIDGE_RARITY;
  if (plain.size >= MIN_BRIDGED_BYTES &&
      lexicon_count(index, lexicon_find(index, other)).anywhere <= most &&
      lexicon_count(index, lexicon_find(index, key)).anywhere <= most)
    variants_with_key(index, other, words);
}

void variants_of(const Index *index, Text form, bool with_plurals, Arena *arena, Ids *words) {
  Text key = plain_key(form, arena);
  Texts others = {0};
  if (with_plurals)
    plurals_and_singulars(key, arena, &others);
  size_t first = words->count;
  variants_with_key(index, key, words);
  for (size_t i = first, end = words->count; i < end; i++)
    add_bridged(index, words->items[i], key, arena, words);
  if (!text_is_ascii(form))
    variants_with_key(index, key_of_kind(form, KEY_TRANSCRIBED, arena), words);
  EACH (other, others)
    variants_with_key(index, *other, words);
  free(others.items);
}

void variants_fillers(const Index *index, Ids *words) {
  Text fillers = TEXT("a an and are as at based by for from in into is of on or over the through "
                      "to towards under using via with");
  for (Text filler; (filler = text_next_field(&fillers)).size;)
    variants_with_key(index, filler, words);
}

uint32_t variants_exact(const Index *index, Text form, Arena *arena) {
  for (Range range = lexicon_find(index, plain_key(form, arena)); range.start < range.end;
       range.start++)
    if (text_equal(lexicon_form(index, lexicon_word_at(index, range.start)), form))
      return lexicon_word_at(index, range.start);
  return NO_ID;
}

static uint32_t titles_with(const Index *index, Range keys) {
  int32_t lead = lexicon_count(index, keys).title_lead;
  return (uint32_t)MAX(lead, 0);
}

size_t variants_split(const Index *index, Text key, uint32_t records) {
  if (key.size < 4 || key.size > 2 * MAX_WORD)
    return 0;
  Text seconds[2 * MAX_WORD];
  Range found[2 * MAX_WORD];
  size_t count = 0, best = 0;
  // A letter splits off "kmeans" and "btree", but not off "agent" or "sparse".
  for (size_t size = is_one_of(*key.data, "ekbqrx") ? 1 : 2; size + 2 <= key.size; size++)
    seconds[count++] = text_from(key, size);
  lexicon_find_each(index, seconds, count, found);
  uint64_t most = records / MAX_SPLIT_RARITY;
  for (size_t i = 0; i < count; i++) {
    size_t size = key.size - seconds[i].size;
    uint32_t second = titles_with(index, found[i]);
    uint32_t first =
        second > most ? titles_with(index, lexicon_find(index, text_head(key, size))) : 0;
    if (MIN(first, second) > most) {
      most = MIN(first, second);
      best = size;
    }
  }
  return best;
}

// Whether at most `edits` insertions, deletions, replacements and swaps make one the other.
static bool is_within(Text a, Text b, int edits) {
  while (a.size && b.size && *a.data == *b.data) {
    a = text_from(a, 1);
    b = text_from(b, 1);
  }
  if (!a.size || !b.size || !edits)
    return (int)MAX(a.size, b.size) <= edits;
  bool swapped = text_at(a, 1) == *b.data && text_at(b, 1) == *a.data;
  return is_within(text_from(a, 1), text_from(b, 1), edits - 1) ||
         is_within(text_from(a, 1), b, edits - 1) || is_within(a, text_from(b, 1), edits - 1) ||
         (swapped && is_within(text_from(a, 2), text_from(b, 2), edits - 1));
}

// The keys that differ from one at the same place.
typedef struct {
  char bytes[2 + 2 * 26][MAX_MISSPELLED_BYTES + 2];
  Text keys[2 + 2 * 26];
  size_t count;
} Slips;

static inline void add_spliced(Slips *slips, Text key, size_t at, size_t removed, Text inserted) {
  char *spliced = slips->bytes[slips->count];
  char *end = mempcpy(mempcpy(spliced, key.data, at), inserted.data, inserted.size);
  end = mempcpy(end, key.data + at + removed, key.size - at - removed);
  slips->keys[slips->count++] = text_between(spliced, end);
}

static void add_one_slip(const Index *index, Text key, Ids *words) {
  for (size_t at = 0; at <= key.size; at++) {
    Slips slips;
    slips.count = 0;
    if (at < key.size)
      add_spliced(&slips, key, at, 1, NO_TEXT);
    if (at + 1 < key.size)
      add_spliced(&slips, key, at, 2, (Text){(char[]){key.data[at + 1], key.data[at]}, 2});
    for (Text letters = TEXT("abcdefghijklmnopqrstuvwxyz"), letter;
         (letter = take_bytes(&letters, 1)).size;) {
      add_spliced(&slips, key, at, 0, letter);
      if (at < key.size)
        add_spliced(&slips, key, at, 1, letter);
    }
    Range found[COUNT(slips.keys)];
    lexicon_find_each(index, slips.keys, slips.count, found);
    for (size_t i = 0; i < slips.count; i++)
      add_range(index, found[i], words);
  }
}

// Trying every spelling would take too long, so these come from the words that start alike.
static void add_near_starting_alike(const Index *index, Text key, Ids *words) {
  for (Range range = lexicon_find_prefix(index, text_head(key, 2)); range.start < range.end;
       range.start++) {
    enum { AHEAD = 8 };
    prefetch(list_at(&index->words, lexicon_word_at(index, MIN(range.start + AHEAD, range.end - 1)))
                 .data);
    Text other = lexicon_key_at(index, range.start);
    if (other.size + 2 >= key.size && other.size <= key.size + 2 && is_within(key, other, 2))
      variants_with_key(index, other, words);
  }
}

void variants_misspelled(const Index *index, Text key, bool two_slips, Ids *words) {
  uint64_t number;
  if (key.size < MIN_MISSPELLED_BYTES || key.size > MAX_MISSPELLED_BYTES ||
      text_to_number(key, &number))
    return;
  add_one_slip(index, key, words);
  if (two_slips && key.size >= MIN_TWICE_MISSPELLED_BYTES)
    add_near_starting_alike(index, key, words);
}
