#include "search/spell/stems.h"

#include "indexer/base/bitset.h"
#include "indexer/base/cpu.h"
#include "indexer/format/sorted_map.h"
#include "indexer/text/american.h"
#include "indexer/text/stop_words.h"
#include "search/spell/name_words.h"
#include "search/spell/variants.h"
#include "shim/xapian_shim.h"

enum { MIN_STEM_BYTES = 3 };

// False if the key is no English word, or too short to have other forms.
static bool hash_stem(Text key, Buffer *scratch, uint32_t *hash) {
  for (size_t i = 0; i < key.size; i++)
    if (!is_letter(key.data[i]))
      return false;
  if (key.size < MIN_STEM_BYTES || is_stop_word(key))
    return false;
  scratch->count = 0;
  american_spelling(key, scratch);
  Text stem;
  stem.data = xapian_stem(scratch->items, scratch->count, &stem.size);
  if (!stem.data || stem.size < MIN_STEM_BYTES)
    return false;
  // The stemmer leaves "verifi" but "verif(ication)", and "analysi" but "analyz(e)".
  if (text_ends(stem, TEXT("ifi")) || text_ends(stem, TEXT("lyz")))
    stem.size--;
  else if (text_ends(stem, TEXT("lysi")))
    stem.size -= 2;
  *hash = (uint32_t)text_hash(stem, 0);
  return true;
}

static bool is_stemmed(const Index *index, uint32_t word) {
  WordCount count = index_word_count(index, word);
  return (uint32_t)count.anywhere && !is_mostly_in_names(count);
}

static void flag_words_in_names(const Index *index, MapEntry *entries, size_t count) {
  for (MapEntry *entry = entries; count--; entry++)
    entry->value |= is_in_some_name(index, entry->value / 2);
}

void stems_write(const Index *index, const Index *old, Buffer *out) {
  Pairs added = {0};
  Buffer scratch = {0};
  for (uint32_t word = 0, hash; word < index->words.count; word++)
    if (is_stemmed(index, word) && !(old && is_stemmed(old, word)) &&
        hash_stem(lexicon_plain_key(index, word), &scratch, &hash))
      PUSH(added, (Pair){hash, (uint64_t)word * 2});
  sorted_map_write(sorted_map_view(old ? old->sections[SECTION_STEMS] : NO_TEXT), &added, out);
  flag_words_in_names(index, (void *)out->items, out->count / sizeof(MapEntry));
  buffer_free(&scratch);
  free(added.items);
}

uint64_t *stems_of_common_words(const Index *index) {
  uint64_t *words = NEW(uint64_t, bitset_blocks(index->words.count));
  SortedMap stems = sorted_map_view(index->sections[SECTION_STEMS]);
  uint32_t lowest = NO_ID; // of the stem's words, which are in order
  EACH (entry, stems) {
    if (entry == stems.items || entry->key != entry[-1].key)
      lowest = entry->value / 2;
    if (lowest < index->counts.common_words)
      bitset_add(words, entry->value / 2);
  }
  return words;
}

void stems_prepare(const Index *index, Stem *stems, size_t count) {
  enum { MOST_PREFETCHED = 32 };
  Buffer scratch = {0};
  uint32_t hashes[MOST_PREFETCHED];
  size_t known = 0;
  for (Stem *stem = stems; stem < stems + count; stem++)
    if ((stem->exists = hash_stem(stem->key, &scratch, &stem->hash)) && known < MOST_PREFETCHED)
      hashes[known++] = stem->hash;
  if (known > 1)
    sorted_map_prefetch(sorted_map_view(index->sections[SECTION_STEMS]), hashes, known);
  buffer_free(&scratch);
}

void stems_find(const Index *index, const Stem *stem, Ids *words, Ids *in_names) {
  if (!stem->exists)
    return;
  SortedMap found = sorted_map_find(sorted_map_view(index->sections[SECTION_STEMS]), stem->hash);
  EACH (entry, found)
    if (entry->value / 2 < index->words.count) {
      prefetch(&index->word_counts[entry->value / 2]);
      prefetch(list_at(&index->words, entry->value / 2).data);
      if (entry->value / 2 < MIN(index->counts.common_words, index->gap_lists.count))
        prefetch(&index->gap_lists.items[entry->value / 2]);
    }
  // Comparing the first letters all but rules out another stem with the same hash.
  EACH (entry, found) {
    uint32_t word = entry->value / 2;
    if (!is_stemmed(index, word) || ids_contain(words, word) ||
        !text_starts(lexicon_plain_key(index, word), text_head(stem->key, 2)))
      continue;
    PUSH(*words, word);
    if (in_names && entry->value % 2)
      PUSH(*in_names, word);
  }
}

bool is_same_word(Text key, Text other) {
  text_drop(&key, TEXT("s"));
  text_drop(&other, TEXT("s"));
  // Only "centre", "catalogue" and the like end in another letter.
  if (key.size > other.size + 2 || other.size > key.size + 2 ||
      (text_last(key) != text_last(other) && text_last(key) != 'e' && text_last(other) != 'e'))
    return false;
  Buffer both = {0};
  american_spelling(key, &both);
  size_t size = both.count;
  american_spelling(other, &both);
  Text first = text_head(buffer_text(&both), size), second = text_from(buffer_text(&both), size);
  bool same = text_equal(first, second);
  buffer_free(&both);
  return same;
}

void forms_of(const Index *index, Text form, Arena *arena, Ids *words) {
  variants_of(index, form, true, arena, words);
  Text key = plain_key(form, arena);
  if (is_mostly_in_names(lexicon_count(index, lexicon_find(index, key))))
    return;
  Stem stem = {key};
  stems_prepare(index, &stem, 1);
  stems_find(index, &stem, words, NULL);
}
