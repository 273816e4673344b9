#include "search/match/name_check.h"

#include "indexer/format/person.h"
#include "indexer/text/tokenizer.h"

static bool is_initial_of(Text initial, Text key) {
  Text rest = initial;
  return initial.size && (text_next_character(&rest), !rest.size) && text_starts(key, initial);
}

// "Maeve" is compatible with "Maeve" and "M.", and "M." with both too.
static bool are_compatible(Plan *plan, size_t matcher, uint32_t word) {
  return marks_of(&plan->marks, word, SCOPE_NAME)->matchers & matcher_bit(matcher) ||
         is_initial_of(lexicon_plain_key(plan->index, word), plan->matchers.items[matcher].key);
}

// Whether the shorter list of middle names is part of the longer, in order.
static bool middle_names_agree(Plan *plan, const Atom *atom, const uint32_t *words, size_t count) {
  size_t typed = 0, stated = 0;
  while (typed < atom->middle_names && stated < count) {
    bool agree = are_compatible(plan, atom->first + atom->count + typed, words[stated]);
    typed += agree || atom->middle_names > count;
    stated += agree || atom->middle_names <= count;
    if (atom->middle_names > count ? count - stated > atom->middle_names - typed
                                   : atom->middle_names - typed > count - stated)
      return false;
  }
  return true;
}

// "Ming" is no middle name of "Wei-Ming Wang", who is not "Wei Wang".
static bool hyphen_follows(Text name, size_t position) {
  Tokenizer words;
  tokenizer_start(&words, name);
  for (size_t i = 0; i <= position; i++)
    tokenizer_next(&words);
  return text_at(words.rest, 0) == '-';
}

bool name_fits(Plan *plan, const Atom *atom, uint32_t person) {
  const Index *index = plan->index;
  if (atom->number.size)
    return text_equal(name_number(person_name(index, person)), atom->number);
  uint32_t words[MAX_NAME_WORDS];
  size_t count = 0;
  Text rest = person_words(index, person);
  while (count < COUNT(words) && (words[count] = take_word(&rest)) < index->words.count)
    count++;
  if (count == atom->count || rest.size)
    return true;
  const Matcher *given = &plan->matchers.items[atom->before_middle];
  for (size_t first = 0; first < count; first++) {
    // "Tessa K. Marlow" is "K. Marlow", but not "K. T. Marlow".
    size_t least_between = first && given->is_initial && atom->middle_names;
    if (!(marks_of(&plan->marks, words[first], SCOPE_NAME)->matchers &
          matcher_bit(atom->before_middle)))
      continue;
    for (size_t family = first + 1 + least_between; family < count; family++)
      if (marks_of(&plan->marks, words[family], SCOPE_NAME)->matchers &
              matcher_bit(atom->before_middle + 1) &&
          (family == first + 1 || given->is_initial || atom->middle_names ||
           !hyphen_follows(person_name(index, person), first)) &&
          middle_names_agree(plan, atom, words + first + 1, family - first - 1))
        return true;
  }
  return false;
}
