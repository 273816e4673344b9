#include "search/verify/title_match.h"

#include "search/verify/alignment.h"

static const float NEAR = 0.6F, MISSPELT = 0.92F;
enum { MIN_CUT_WORDS = 5, MAX_COMPARED_WORDS = 64 };

// What dblp, publishers and authors add to a title, each in their own way.
static const char *const remark_words =
    " a an the abstract extended preliminary version report summary full short paper position "
    "invited talk keynote tutorial poster demo demonstration tool brief announcement only student "
    "panel session workshop research note notes experience functional pearl detailed draft revised "
    "reprint "
    "work in progress technical correspondence letter letters to editor part i ";

static bool starts_part(const Word *word) {
  return word_follows(word, ":.;,?!([") || word_follows_dash(word);
}

static bool is_remark(Words words) {
  EACH (word, words)
    if (!key_is_among(word->key, remark_words))
      return false;
  return true;
}

static Words without_remarks(Words title) {
  enum { LONGEST_REMARK = 4 };
  for (size_t size = MIN(LONGEST_REMARK + 1, title.count); size-- > 1;)
    if (size < title.count && starts_part(&title.items[title.count - size]) &&
        is_remark(words_part(title, title.count - size, title.count)))
      title = words_part(title, 0, title.count - size);
  for (size_t size = 1; size <= LONGEST_REMARK && size < title.count; size++)
    if (word_follows(&title.items[size], ":") && is_remark(words_part(title, 0, size)))
      return words_part(title, size, title.count);
  return title;
}

// The word of `longer` that follows where `shorter` ends, if it starts so; or NULL.
static const Word *word_after(Words shorter, Words longer) {
  if (shorter.count && text_starts(longer.joined, shorter.joined))
    EACH (word, longer)
      if (word->key.data == longer.joined.data + shorter.joined.size)
        return word;
  return NULL;
}

static bool is_shortened(Words given, Words found) {
  const Word *left_out = word_after(given, found), *added = word_after(found, given);
  if (left_out && starts_part(left_out) && !word_follows(left_out, ","))
    return true;
  return (added && word_follows(added, "([")) ||
         text_equal(without_remarks(given).joined, without_remarks(found).joined);
}

// The share of the letters that are in words of both, in whatever order.
static float shared_letters(Words given, Words found) {
  uint64_t used = 0;
  size_t shared = 0;
  EACH (word, given)
    for (size_t i = 0; i < MIN(found.count, MAX_COMPARED_WORDS); i++)
      if (!(used >> i & 1) && text_equal(word->key, found.items[i].key)) {
        used |= UINT64_C(1) << i;
        shared += word->key.size;
        break;
      }
  return 2 * (float)shared / (float)(given.joined.size + found.joined.size);
}

// Whether the other has a word by which the title of a sequel differs, and this one does not.
static bool lacks_mark(Words title, Words other) {
  static const char *const marks =
      " i ii iii iv correction corrections corrigendum erratum errata addendum comment comments "
      "reply response retraction retrospective revisited revisiting artifact ";
  EACH (word, other)
    if (is_digit(text_last(word->key))
            ? !text_contains(title.joined, word->key)
            : key_is_among(word->key, marks) && !words_have(title, word->key))
      return true;
  return false;
}

TitleComparison title_compare(Words given, Words found) {
  if (!given.count || !found.count)
    return (TitleComparison){TITLE_OTHER, 0};
  if (text_equal(given.joined, found.joined))
    return (TitleComparison){TITLE_SAME, 1};
  if (is_shortened(given, found))
    return (TitleComparison){TITLE_SHORTENED, 1};
  bool adds_mark = lacks_mark(found, given), drops_mark = lacks_mark(given, found);
  given = without_remarks(given);
  found = without_remarks(found);
  size_t longer = MIN(MAX(given.joined.size, found.joined.size), MAX_PATTERN);
  float spelling = 1 - (float)edit_distance(found.joined, given.joined) / (float)longer;
  float shared = shared_letters(given, found), likeness = MAX(spelling, shared);
  const Word *added = word_after(found, given);
  if (added && starts_part(added))
    return (TitleComparison){TITLE_EXTENDED, MAX(likeness, NEAR), adds_mark};
  bool is_cut = given.count >= MIN_CUT_WORDS && text_starts(found.joined, given.joined);
  return (TitleComparison){spelling >= MISSPELT ? TITLE_MISSPELT
                           : is_cut             ? TITLE_CUT
                           : likeness >= NEAR   ? TITLE_NEAR
                                                : TITLE_OTHER,
                           likeness, adds_mark || (drops_mark && !is_cut)};
}
