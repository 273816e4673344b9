#include "indexer/format/lexicon.h"

#include "indexer/base/pairs.h"
#include "indexer/text/fold.h"

// A slot has a position + 1 below a few bits of the key's hash.
enum { POSITION_BITS = 28, POSITION_MASK = (1 << POSITION_BITS) - 1 };

void lexicon_word_payload(Text form, Buffer *out) {
  Buffer keys[KEY_KINDS] = {{0}};
  size_t start = out->count, plain_bytes = 0;
  while (is_alnum(text_at(form, plain_bytes)))
    plain_bytes++;
  if (plain_bytes == form.size)
    return;
  size_t distinct = 0;
  for (KeyKind kind = 0; kind < KEY_KINDS; kind++) {
    fold_word(form, kind, &keys[kind]);
    if (kind == KEY_PLAIN || !text_equal(buffer_text(&keys[kind]), buffer_text(&keys[KEY_PLAIN]))) {
      buffer_add_sized(out, buffer_text(&keys[kind]));
      distinct++;
    }
  }
  if (distinct == 1 && text_equal(buffer_text(&keys[KEY_PLAIN]), form))
    out->count = start;
  for (KeyKind kind = 0; kind < KEY_KINDS; kind++)
    buffer_free(&keys[kind]);
}

// Empty if the word has fewer keys.
static Text key_of(const List *words, uint32_t word_and_which) {
  Text entry = list_at(words, word_and_which / 4), key = take_sized(&entry);
  if (!entry.size)
    return word_and_which % 4 ? NO_TEXT : key;
  for (uint32_t which = 0; which <= word_and_which % 4; which++)
    key = take_sized(&entry);
  return key;
}

static size_t first_slot(uint64_t hash, size_t slots) {
  return (hash >> 32) * slots >> 32;
}

static uint64_t eight_bytes(Text key, size_t start) {
  uint64_t bytes = 0;
  for (size_t i = start; i < start + 8; i++)
    bytes = bytes << 8 | (uint8_t)text_at(key, i);
  return bytes;
}

// Sorts keys that agree in their first `depth` bytes.
static void sort_keys(const List *words, Pair *keys, size_t count, size_t depth) {
  for (size_t i = 0; i < count; i++)
    keys[i].key = eight_bytes(key_of(words, (uint32_t)keys[i].value), depth);
  pairs_sort(keys, count);
  for (size_t start = 0, run; start < count; start += run) {
    run = pairs_run(keys, count, start);
    if (run > 1 && keys[start].key & 0xFF)
      sort_keys(words, keys + start, run, depth + 8);
  }
}

void lexicon_write_keys(const List *words, Buffer *keys, Buffer *slots) {
  Pairs sorted = {0};
  for (uint32_t word = 0; word < words->count; word++)
    for (uint32_t key = word * 4; key < word * 4 + KEY_KINDS && key_of(words, key).size; key++)
      PUSH(sorted, (Pair){0, key});
  sort_keys(words, sorted.items, sorted.count, 0);

  size_t slot_count = sorted.count * 3 / 2 + 1;
  uint32_t *table = (void *)buffer_extend(slots, slot_count * sizeof *table);
  memset(table, 0, slot_count * sizeof *table);
  Text previous = NO_TEXT;
  for (uint32_t position = 0; position < sorted.count; position++) {
    uint32_t entry = (uint32_t)sorted.items[position].value;
    Text key = key_of(words, entry);
    entry |= text_equal(key, previous) ? SAME_KEY : 0;
    buffer_add(keys, BYTES_OF(entry));
    if (entry & SAME_KEY)
      continue;
    previous = key;
    uint64_t hash = text_hash(key, 0);
    size_t slot = first_slot(hash, slot_count);
    while (table[slot])
      slot = slot + 1 == slot_count ? 0 : slot + 1;
    table[slot] = (uint32_t)hash << POSITION_BITS | (position + 1);
  }
  free(sorted.items);
}

Text lexicon_plain_key(const Index *index, uint32_t word) {
  return key_of(&index->words, word * 4);
}

Text lexicon_key_at(const Index *index, uint32_t position) {
  return position < index->keys.count
             ? key_of(&index->words, index->keys.items[position] & ~SAME_KEY)
             : NO_TEXT;
}

bool lexicon_has_prefix(const Index *index, uint32_t word, Text prefix) {
  Text keys = list_at(&index->words, word), form = take_sized(&keys);
  if (!keys.size)
    return text_at(form, 0) == *prefix.data && text_starts(form, prefix);
  while (keys.size)
    if (text_starts(take_sized(&keys), prefix))
      return true;
  return false;
}

Range lexicon_find(const Index *index, Text key) {
  uint64_t hash = text_hash(key, 0);
  size_t slots = index->key_slots.count, slot = first_slot(hash, slots);
  for (size_t tried = 0; key.size && tried < slots && index->key_slots.items[slot]; tried++) {
    uint32_t entry = index->key_slots.items[slot], start = (entry & POSITION_MASK) - 1;
    if ((entry ^ (uint32_t)hash << POSITION_BITS) <= POSITION_MASK &&
        text_equal(lexicon_key_at(index, start), key)) {
      uint32_t end = start + 1;
      while (end < index->keys.count && index->keys.items[end] & SAME_KEY)
        end++;
      return (Range){start, end};
    }
    slot = slot + 1 == slots ? 0 : slot + 1;
  }
  return (Range){0, 0};
}

// The first position from `low` on whose key's start compares with `prefix` as at least `least`.
static uint32_t first_from(const Index *index, uint32_t low, Text prefix, int least) {
  for (uint32_t high = (uint32_t)index->keys.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (text_compare(text_head(lexicon_key_at(index, middle), prefix.size), prefix) < least)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Range lexicon_find_prefix(const Index *index, Text prefix) {
  uint32_t start = first_from(index, 0, prefix, 0);
  return (Range){start, first_from(index, start, prefix, 1)};
}

WordCount lexicon_count(const Index *index, Range range) {
  WordCount sum = {0};
  for (uint32_t position = range.start; position < range.end; position++)
    word_count_add(&sum, index_word_count(index, lexicon_word_at(index, position)));
  return sum;
}
