#include "indexer/format/lexicon.h"

#include "indexer/base/cpu.h"
#include "indexer/base/pairs.h"
#include "indexer/text/fold.h"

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
ALWAYS_INLINE Text key_of(const List *words, uint32_t word_and_which) {
  Text entry = list_at(words, word_and_which / 4), key = take_sized(&entry);
  if (!entry.size)
    return word_and_which % 4 ? NO_TEXT : key;
  for (uint32_t which = 0; which <= word_and_which % 4; which++)
    key = take_sized(&entry);
  return key;
}

// A slot has a position + 1 in these bits. The others are the key's hash's, and rule out most other
// keys without reading them.
static uint32_t position_mask(size_t keys) {
  return UINT32_MAX >> __builtin_clz((uint32_t)keys | 1);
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

// The first of the old positions from `low` on whose key is above this one.
static uint32_t first_above(const Index *old, uint32_t low, Text key) {
  for (uint32_t high = (uint32_t)old->keys.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (text_compare(lexicon_key_at(old, middle), key) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void add_old_keys(const Index *old, uint32_t start, uint32_t end, Buffer *keys) {
  if (old->keys.items && start < end)
    buffer_add(keys, (Text){(const char *)(old->keys.items + start), (end - start) * sizeof start});
}

static void merge_keys(const List *words, const Index *old, Buffer *keys) {
  Pairs added = {0};
  for (uint32_t word = old->words.count; word < words->count; word++)
    for (uint32_t key = word * 4; key < word * 4 + KEY_KINDS && key_of(words, key).size; key++)
      PUSH(added, (Pair){0, key});
  sort_keys(words, added.items, added.count, 0);
  RESERVE(*keys, (old->keys.count + added.count) * sizeof(uint32_t));
  uint32_t copied = 0;
  EACH (pair, added) {
    uint32_t entry = (uint32_t)pair->value, end = first_above(old, copied, key_of(words, entry));
    add_old_keys(old, copied, end, keys);
    buffer_add(keys, BYTES_OF(entry));
    copied = end;
  }
  add_old_keys(old, copied, (uint32_t)old->keys.count, keys);
  free(added.items);
}

void lexicon_write_keys(const List *words, const Index *old, Buffer *keys, Buffer *slots) {
  merge_keys(words, old ? old : &(Index){0}, keys);
  uint32_t *entries = (void *)keys->items, count = (uint32_t)(keys->count / sizeof *entries);
  size_t slot_count = (size_t)count * 3 / 2 + 1;
  uint32_t *table = (void *)buffer_extend(slots, slot_count * sizeof *table);
  memset(table, 0, slot_count * sizeof *table);
  Text previous = NO_TEXT;
  for (uint32_t position = 0; position < count; position++) {
    enum { AHEAD = 8 };
    prefetch(list_at(words, (entries[MIN(position + AHEAD, count - 1)] & ~SAME_KEY) / 4).data);
    Text key = key_of(words, entries[position] & ~SAME_KEY);
    if (text_equal(key, previous)) {
      entries[position] |= SAME_KEY;
      continue;
    }
    previous = key;
    uint64_t hash = text_hash(key, 0);
    size_t slot = first_slot(hash, slot_count);
    while (table[slot])
      slot = slot + 1 == slot_count ? 0 : slot + 1;
    table[slot] = ((uint32_t)hash & ~position_mask(count)) | (position + 1);
  }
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

ALWAYS_INLINE Range find_hashed(const Index *index, Text key, uint64_t hash) {
  size_t slots = index->key_slots.count, slot = first_slot(hash, slots);
  uint32_t mask = position_mask(index->keys.count);
  for (size_t tried = 0; key.size && tried < slots && index->key_slots.items[slot]; tried++) {
    uint32_t entry = index->key_slots.items[slot], start = (entry & mask) - 1;
    if ((entry ^ (uint32_t)hash) <= mask && text_equal(lexicon_key_at(index, start), key)) {
      uint32_t end = start + 1;
      while (end < index->keys.count && index->keys.items[end] & SAME_KEY)
        end++;
      return (Range){start, end};
    }
    slot = slot + 1 == slots ? 0 : slot + 1;
  }
  return (Range){0, 0};
}

Range lexicon_find(const Index *index, Text key) {
  return find_hashed(index, key, text_hash(key, 0));
}

void lexicon_find_each(const Index *index, const Text *keys, size_t count, Range *ranges) {
  enum { AT_ONCE = 64 };
  for (size_t first = 0; first < count; first += AT_ONCE) {
    uint64_t hashes[AT_ONCE];
    size_t size = MIN(count - first, AT_ONCE);
    for (size_t i = 0; i < size; i++) {
      hashes[i] = text_hash(keys[first + i], 0);
      prefetch(index->key_slots.items + first_slot(hashes[i], index->key_slots.count));
    }
    for (size_t i = 0; i < size; i++)
      ranges[first + i] = find_hashed(index, keys[first + i], hashes[i]);
  }
}

void lexicon_prefetch(const Index *index, const Text *keys, size_t count) {
  enum { MOST = 64 };
  uint32_t found[MOST]; // a slot, then a position, then a word
  uint32_t hashes[MOST], mask = position_mask(index->keys.count);
  const uint32_t *slots = index->key_slots.items;
  size_t known = 0;
  count = index->key_slots.count ? MIN(count, MOST) : 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t hash = text_hash(keys[i], 0);
    hashes[i] = (uint32_t)hash;
    prefetch(slots + (found[i] = (uint32_t)first_slot(hash, index->key_slots.count)));
  }
  for (size_t i = 0; i < count; i++) {
    size_t slot = found[i];
    while (slot + 1 < index->key_slots.count && slots[slot] && (slots[slot] ^ hashes[i]) > mask)
      slot++;
    found[known] = (slots[slot] & mask) - 1;
    if (found[known] < index->keys.count)
      prefetch(index->keys.items + found[known++]);
  }
  for (size_t i = 0; i < known; i++) {
    uint32_t word = found[i] = lexicon_word_at(index, found[i]);
    prefetch(index->words.ends + word);
    prefetch(index->word_counts + word);
    if (word < MIN(index->counts.common_words, index->gap_lists.count))
      prefetch(index->gap_lists.items + word);
  }
  for (size_t i = 0; i < known; i++)
    prefetch(list_at(&index->words, found[i]).data);
}

static bool is_below(const Index *index, uint32_t position, Text prefix, int least) {
  return text_compare(text_head(lexicon_key_at(index, position), prefix.size), prefix) < least;
}

// The first position below `high` whose key's start compares with `prefix` as at least `least`.
static uint32_t first_from(const Index *index, uint32_t low, uint32_t high, Text prefix,
                           int least) {
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (is_below(index, middle, prefix, least))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// The same, for one that is probably soon after `low`.
static uint32_t first_soon_from(const Index *index, uint32_t low, Text prefix, int least) {
  uint32_t keys = (uint32_t)index->keys.count, step = 4;
  for (; step < keys - low && is_below(index, low + step, prefix, least); step *= 4)
    low += step;
  return first_from(index, low, low + MIN(step, keys - low), prefix, least);
}

// Mostly the prefix or a start of it is a key, which is much quicker to find.
Range lexicon_find_prefix(const Index *index, Text prefix) {
  Range known = {0, 0};
  size_t size = prefix.size;
  while (size && !(known = lexicon_find(index, text_head(prefix, size))).end)
    size--;
  uint32_t start = size == prefix.size ? known.start : first_soon_from(index, known.end, prefix, 0);
  return (Range){start, first_soon_from(index, start, prefix, 1)};
}

WordCount lexicon_count(const Index *index, Range range) {
  WordCount sum = {0};
  for (uint32_t position = range.start; position < range.end; position++)
    word_count_add(&sum, index_word_count(index, lexicon_word_at(index, position)));
  return sum;
}
