#include "search/spell/respell.h"

#include "search/spell/variants.h"

enum { MIN_KNOWN_BYTES = 4, MANY_WORDS = 7 };
// One record in so many has a rare word, or a common one.
enum { RARE_SHARE = 100000, COMMON_SHARE = 4000, MIN_COMMON_RECORDS = 20 };
enum { RARE_WORD_ODDS = 50, KNOWN_WORD_ODDS = 5 };

// How many records must have a word for a known one to be taken as a slip for it; NO_ID for never.
static uint32_t records_needed(const Index *index, uint32_t records, size_t query_words,
                               Respelled respelled) {
  bool is_rare = records <= MAX(index->counts.records / RARE_SHARE, 1);
  if (respelled == RESPELL_RARE && is_rare)
    return MAX(records, 1) * RARE_WORD_ODDS;
  // Trying every word of a long query takes long, and a slip seldom gives a common word.
  if (respelled != RESPELL_ALL ||
      (query_words >= MANY_WORDS &&
       records > MAX(index->counts.records / COMMON_SHARE, MIN_COMMON_RECORDS)))
    return NO_ID;
  // That some record has the other words is too little reason to make "craft" of "raft".
  return is_rare ? 0 : records * KNOWN_WORD_ODDS;
}

void variants_respelled(const Index *index, const QueryWord *word, size_t query_words,
                        Spelling spelling, Text key, Ids *words) {
  uint32_t records = count_of_words(index, words).anywhere, needed = 0;
  // "chooes" is a slip, however many are called Choo.
  if (records && !(uint32_t)lexicon_count(index, lexicon_find(index, key)).anywhere)
    records = 1;
  if (word->prefix)
    records =
        MAX(records, (uint32_t)lexicon_count(index, lexicon_find_prefix(index, key)).anywhere);
  if (records)
    needed = key.size < MIN_KNOWN_BYTES
                 ? NO_ID
                 : records_needed(index, records, query_words, spelling.words);
  if (word->exact || word->starred || needed == NO_ID)
    return;
  size_t kept = words->count;
  variants_misspelled(index, key, !records && spelling.two_slips, words);
  for (size_t i = kept; i < words->count; i++)
    if ((uint32_t)index_word_count(index, words->items[i]).anywhere >= needed)
      words->items[kept++] = words->items[i];
  words->count = kept;
}
