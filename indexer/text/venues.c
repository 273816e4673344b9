#include "indexer/text/venues.h"

#include "indexer/text/acronym.h"
#include "indexer/text/stop_words.h"
#include "indexer/text/tokenizer.h"

enum { MAX_ACRONYM_LETTERS = 12 };

bool word_abbreviates(Text short_key, Text full_key) {
  if (text_starts(full_key, short_key))
    return short_key.size;
  if (short_key.size < 3 || text_at(short_key, 0) != text_at(full_key, 0) ||
      text_last(short_key) != text_last(full_key))
    return false;
  size_t found = 0;
  for (size_t i = 0; i < full_key.size; i++)
    found += full_key.data[i] == text_at(short_key, found);
  return found >= short_key.size;
}

// A last "A" is no article, as in "Phys. Rev. A".
static bool next_significant(Tokenizer *words) {
  while (tokenizer_next(words))
    if (!is_linking_word(words->form) || !text_trim(words->rest).size)
      return true;
  return false;
}

// Some styles leave out the full stops: "J Mach Learn Res".
static bool may_be_shortened(const Tokenizer *word, Text name) {
  return text_at(word->rest, 0) == '.' ||
         (!text_count(name, '.') && text_count(name, ' ') && !is_upper(text_at(word->span, 1)));
}

bool venue_abbreviates(Text short_name, Text full_name) {
  Tokenizer brief, full;
  tokenizer_start(&brief, short_name);
  tokenizer_start(&full, full_name);
  size_t words = 0;
  for (; next_significant(&brief); words++)
    if (!next_significant(&full) ||
        !(text_equal(brief.form, full.form) ||
          (may_be_shortened(&brief, short_name) && word_abbreviates(brief.form, full.form))))
      return false;
  return words && !next_significant(&full);
}

static bool is_optional_in_acronym(Text key) {
  static const char *const words[] = {"acm",       "advances",      "annual",  "conference",
                                      "ieee",      "international", "meeting", "proceedings",
                                      "symposium", "usenix",        "workshop"};
  return is_linking_word(key) || is_digit(*key.data) || text_choice(key, words, COUNT(words)) >= 0;
}

bool venue_is_initials_of(Text acronym, Text full_name) {
  if (acronym.size < 3 || acronym.size > MAX_ACRONYM_LETTERS)
    return false;
  unsigned spelled = 1;
  Tokenizer words;
  for (tokenizer_start(&words, full_name); spelled && tokenizer_next(&words);)
    spelled =
        acronym_advance(acronym, spelled, *words.form.data, is_optional_in_acronym(words.form));
  return spelled >> acronym.size & 1;
}
