#include "search/match/marks.h"

#include "indexer/base/cpu.h"
#include "indexer/format/lexicon.h"

enum { UNTESTED, OTHER_LETTER = 27 };

void marks_reset(WordMarks *marks, const Index *index) {
  if (!marks->index) {
    marks->index = index;
    marks->slot_of_word = NEW(uint16_t, index->words.count);
    marks->letters_of_word = allocate(index->words.count, sizeof *marks->letters_of_word);
  }
  marks->wide_letters = marks->wide_letters_in_names = 0;
  EACH (word, marks->marked)
    marks->slot_of_word[*word] = 0;
  marks->marked.count = marks->slots.count = marks->wide.count = 0;
  PUSH(marks->slots, (Marks){0});
}

static void combine(Marks *marks, const Marks *added) {
  marks->matchers |= added->matchers;
  marks->units |= added->units;
  marks->typed |= added->typed;
  marks->stemmed |= added->stemmed;
  marks->joined |= added->joined;
  marks->shown |= added->shown;
  marks->is_filler |= added->is_filler;
}

// Words that shared a slot share the new one, so slots stay few however many words there are.
void marks_add(WordMarks *marks, const uint32_t *words, size_t count, Marks added) {
  size_t old_slots = marks->slots.count;
  if (!count)
    return;
  for (size_t i = 1; i < count; i++)
    prefetch(&marks->slot_of_word[words[i]]);
  RESERVE(marks->successors, old_slots);
  uint16_t *successors = memset(marks->successors.items, 0, old_slots * sizeof *successors);
  for (size_t i = 0; i < count; i++) {
    uint16_t *slot = &marks->slot_of_word[words[i]];
    if (*slot >= old_slots)
      continue;
    if (!successors[*slot] && marks->slots.count < UINT16_MAX) {
      successors[*slot] = (uint16_t)marks->slots.count;
      PUSH(marks->slots, marks->slots.items[*slot]);
      combine(&LAST(marks->slots), &added);
    }
    if (!*slot)
      PUSH(marks->marked, words[i]);
    *slot = successors[*slot];
  }
}

static uint8_t letter_of(Text key) {
  return is_letter(text_at(key, 0)) ? *key.data & 31 : OTHER_LETTER;
}

void marks_add_wide(WordMarks *marks, WidePrefix wide) {
  uint32_t letters = 1U << UNTESTED | 1U << OTHER_LETTER | 1U << letter_of(wide.prefix);
  marks->wide_letters_in_names |= letters;
  marks->wide_letters |= wide.scope == SCOPE_NAME ? 0 : letters;
  PUSH(marks->wide, wide);
}

static bool has_prefix(const WordMarks *marks, uint32_t word, Text prefix) {
  uint8_t first = marks->letters_of_word[word].first, second = marks->letters_of_word[word].second;
  if (first != OTHER_LETTER) {
    if (first != letter_of(prefix) ||
        (prefix.size > 1 && second != letter_of(text_from(prefix, 1))))
      return false;
    if (prefix.size == 1 || (prefix.size == 2 && second != OTHER_LETTER))
      return true;
  }
  return lexicon_has_prefix(marks->index, word, prefix);
}

const Marks *marks_test_wide(WordMarks *marks, uint32_t word, Scope scope) {
  if (marks->letters_of_word[word].first == UNTESTED) {
    Text key = lexicon_is_own_key(marks->index, word) ? lexicon_form(marks->index, word) : NO_TEXT;
    marks->letters_of_word[word].first = letter_of(key);
    marks->letters_of_word[word].second = letter_of(text_from(key, 1));
  }
  const Marks *found = &marks->slots.items[marks->slot_of_word[word]];
  EACH (wide, marks->wide)
    if (wide->scope & scope && has_prefix(marks, word, wide->prefix)) {
      marks->tested = *found;
      combine(&marks->tested, &wide->marks);
      found = &marks->tested;
    }
  return found;
}

void marks_free(WordMarks *marks) {
  free(marks->slot_of_word);
  free(marks->letters_of_word);
  free(marks->slots.items);
  free(marks->marked.items);
  free(marks->successors.items);
  free(marks->wide.items);
}
