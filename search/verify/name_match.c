#include "search/verify/name_match.h"

#include "indexer/text/dblp_style.h"
#include "indexer/text/names.h"
#include "search/verify/alignment.h"
#include "search/verify/given_names.h"

// A name is looked for only so far from its place, which keeps lists of thousands quick.
enum { FARTHEST_MOVE = 40, MAX_NAME_WORDS = 8, MAX_NAME_BYTES = 200 };

typedef enum { NAME_OTHER, NAME_SIMILAR, NAME_SAME, NAME_IDENTICAL } NameMatch;

static Words name_words(Text text, KeyKind kind, Arena *arena) {
  Words words = words_of(text, kind, arena);
  size_t end = MIN(words.count, MAX_NAME_WORDS);
  while (end > 1 && is_name_suffix(words.items[end - 1].span))
    end--;
  return words_part(words, 0, end);
}

Name name_of(Text text, Arena *arena) {
  text = text_clip(name_without_number(text), MAX_NAME_BYTES);
  Words plain = name_words(text, KEY_PLAIN, arena);
  return (Name){plain, text_is_ascii(text) ? plain : name_words(text, KEY_TRANSCRIBED, arena)};
}

// "JD" for "Jeffrey D.", and "jd" too.
static bool are_initials(const Word *word, Words given) {
  if (word->key.size > 3 || !given.count || *word->key.data != *given.joined.data)
    return false;
  return word_is_acronym(word) ||
         (given.count > 1 && text_at(word->key, 1) == *given.items[1].key.data);
}

// "W. Bruce" is also "Bruce", so the first of either may be any of the other.
static bool givens_agree(Words a, Words b) {
  if (!a.count || !b.count || are_initials(a.items, b) || are_initials(b.items, a) ||
      text_equal(a.joined, b.joined))
    return true;
  EACH (word, a)
    if (given_names_agree(word->key, b.items[0].key))
      return true;
  EACH (word, b)
    if (given_names_agree(word->key, a.items[0].key))
      return true;
  return false;
}

// Where a family name stands in a name, as one word or several, or the count of its words.
static size_t family_position(Text family, Words name) {
  for (size_t i = name.count; i-- > 0;)
    if (text_equal(family, name.items[i].key) ||
        text_equal(family, words_part(name, i, name.count).joined))
      return i;
  return name.count;
}

static bool is_misspelt(Text a, Text b) {
  size_t shorter = MIN(a.size, b.size);
  return shorter >= 4 && MAX(a.size, b.size) - shorter <= 2 &&
         edit_distance(a, b) <= (shorter >= 7 ? 2U : 1U);
}

static NameMatch match_parts(Words given, Text family, Words other) {
  if (family.size < 2 && is_ascii(*family.data))
    return NAME_OTHER;
  size_t at = family_position(family, other);
  if (at < other.count && (at || other.count == 1))
    return givens_agree(given, words_part(other, 0, at)) ? NAME_SAME : NAME_SIMILAR;
  return is_misspelt(family, LAST(other).key) &&
                 givens_agree(given, words_part(other, 0, other.count - 1))
             ? NAME_SIMILAR
             : NAME_OTHER;
}

static NameMatch match_words(Words a, Words b) {
  if (!a.count || !b.count)
    return NAME_OTHER;
  if (text_equal(a.joined, b.joined))
    return NAME_IDENTICAL;
  NameMatch forth = match_parts(words_part(a, 0, a.count - 1), LAST(a).key, b);
  NameMatch back = match_parts(words_part(b, 0, b.count - 1), LAST(b).key, a);
  NameMatch match = MAX(forth, back);
  // The family name may come first: "Wang Wei", "van Rossum G".
  for (size_t end = 1; end < a.count && match != NAME_SAME; end++)
    if (match_parts(words_part(a, end, a.count), words_part(a, 0, end).joined, b) == NAME_SAME)
      match = NAME_SAME;
  return match;
}

static NameMatch match_names(const Name *a, const Name *b) {
  NameMatch plain = match_words(a->plain, b->plain);
  if (plain >= NAME_SAME ||
      (a->transcribed.items == a->plain.items && b->transcribed.items == b->plain.items))
    return plain;
  NameMatch transcribed = match_words(a->transcribed, b->transcribed);
  return MAX(plain, transcribed);
}

bool is_same_name(const Name *a, const Name *b) {
  return match_names(a, b) >= NAME_SAME;
}

typedef struct {
  Names given, found;
  size_t *partners; // of the given names: a place in `found` + 1, or 0
  bool *taken;      // of the found names
} Pairing;

// Pairs the names that match so well, and counts them. Each is first looked for after the partner
// of the one before, so that two who are both "J. Wang" keep their order.
static size_t pair_names(Pairing *pairing, NameMatch wanted) {
  size_t paired = 0, expected = 0;
  for (size_t i = 0; i < pairing->given.count; i++) {
    for (size_t step = 0; step < 2 * (size_t)FARTHEST_MOVE && !pairing->partners[i]; step++) {
      size_t at = step < FARTHEST_MOVE ? expected + step : expected + FARTHEST_MOVE - 1 - step;
      if (at < pairing->found.count && !pairing->taken[at] &&
          match_names(&pairing->given.items[i], &pairing->found.items[at]) >= wanted) {
        pairing->partners[i] = at + 1;
        pairing->taken[at] = true;
        paired++;
      }
    }
    expected = pairing->partners[i] ? pairing->partners[i] : expected + 1;
  }
  return paired;
}

static void *arena_zeros(Arena *arena, size_t size) {
  return memset(arena_allocate(arena, size + 1), 0, size);
}

NamesComparison names_compare(Names given, bool et_al, Names found, Arena *arena) {
  Pairing pairing = {given, found, arena_zeros(arena, given.count * sizeof(size_t)),
                     arena_zeros(arena, found.count * sizeof(bool))};
  NamesComparison result = {.same = pair_names(&pairing, NAME_IDENTICAL)};
  result.same += pair_names(&pairing, NAME_SAME);
  for (size_t i = given.count; i-- > 0;)
    result.odd_given = pairing.partners[i] ? result.odd_given : &given.items[i];
  for (size_t i = found.count; i-- > 0;)
    result.odd_found = pairing.taken[i] ? result.odd_found : &found.items[i];
  result.similar = pair_names(&pairing, NAME_SIMILAR);
  size_t paired = result.same + result.similar, last = 0;
  for (size_t i = 0; i < given.count; i++)
    if (pairing.partners[i]) {
      result.out_of_order |= pairing.partners[i] < last;
      last = MAX(last, pairing.partners[i]);
    }
  result.invented = given.count - paired;
  result.dropped = (et_al ? last : found.count) - paired;
  return result;
}

static bool is_mentioned(Words name, Words words) {
  enum { MIN_GLUED = 5 };
  // Of "Daniel Barbará-Millá", either part of the family name will do.
  for (size_t i = name.count; i-- > 0;) {
    Text family = name.items[i].key;
    if (family.size >= MIN_GLUED ? text_contains(words.joined, family)
                                 : family.size > 1 && words_have(words, family))
      return true;
    EACH (word, words)
      if (family.size >= MIN_GLUED && *word->key.data == *family.data &&
          is_misspelt(word->key, family))
        return true;
    if (!word_follows(&name.items[i], "-"))
      break;
  }
  return false;
}

size_t names_mentioned(Names names, Words words) {
  size_t count = 0;
  for (size_t i = 0; i < MIN(names.count, FARTHEST_MOVE); i++) {
    const Name *name = &names.items[i];
    count += is_mentioned(name->plain, words) || (name->transcribed.items != name->plain.items &&
                                                  is_mentioned(name->transcribed, words));
  }
  return count;
}
