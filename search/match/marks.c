#include "search/match/marks.h"

#include "indexer/base/cpu.h"
#include "indexer/format/lexicon.h"

enum { UNTESTED, OTHER_LETTER = 27 };

void marks_reset(WordMarks *marks, const Index *index) {
  if (!marks->index) {
    marks->index = index;
    marks->slot_of_word = NEW(uint16_t, index->words.count);
    marks->letter_of_word = NEW(uint8_t, index->words.count);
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

const Marks *marks_test_wide(WordMarks *marks, uint32_t word, Scope scope) {
  uint8_t *letter = &marks->letter_of_word[word];
  if (*letter == UNTESTED)
    *letter = lexicon_is_own_key(marks->index, word) ? letter_of(lexicon_form(marks->index, word))
                                                     : OTHER_LETTER;
  marks->tested = marks->slots.items[marks->slot_of_word[word]];
  EACH (wide, marks->wide) {
    bool is_plain = *letter != OTHER_LETTER;
    if (!(wide->scope & scope) || (is_plain && *letter != letter_of(wide->prefix)))
      continue;
    if ((is_plain && wide->prefix.size == 1) ||
        lexicon_has_prefix(marks->index, word, wide->prefix))
      combine(&marks->tested, &wide->marks);
  }
  return &marks->tested;
}

void marks_free(WordMarks *marks) {
  free(marks->slot_of_word);
  free(marks->letter_of_word);
  free(marks->slots.items);
  free(marks->marked.items);
  free(marks->successors.items);
  free(marks->wide.items);
}
