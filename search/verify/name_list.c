#include "search/verify/name_list.h"

#include "indexer/text/names.h"

#include <utf8proc.h>

static const char *const particles =
    " van von der den de del della di da dos du la le ten ter al el ";

// "A" or "AB"; not "Li".
static bool is_initials(const Word *word) {
  Text rest = word->span;
  size_t count = 0;
  for (; rest.size; count++)
    if (!utf8proc_isupper(text_next_character(&rest)))
      return word->key.size == 1;
  return count <= 3;
}

static bool are_initials(Words words) {
  EACH (word, words)
    if (word != words.items && key_is_among(word->key, particles)) // "Rossum, G. van"
      continue;
    else if (word->key.size > 1 && !(is_initials(word) && word->key.size <= 3))
      return false;
  return true;
}

// One word, or several that are joined by hyphens or led by "van" and the like.
static bool is_family_name(Words words) {
  for (size_t i = 1; i < words.count; i++)
    if (!word_follows(&words.items[i], "-") && !key_is_among(words.items[i - 1].key, particles))
      return false;
  return true;
}

static bool ends_list(Words words, size_t at, bool *et_al) {
  const Word *word = &words.items[at];
  *et_al = key_is_among(word->key, " others etal ") ||
           (text_equal(word->key, TEXT("et")) && at + 1 < words.count &&
            text_equal(word[1].key, TEXT("al"))) ||
           text_contains(word->gap, TEXT("…")) || text_contains(word->gap, TEXT("...")) ||
           text_contains(word->gap, TEXT(". . ."));
  return *et_al || is_digit(*word->key.data) || key_is_among(word->key, " editor editors eds ") ||
         (word_follows(word, "(") && text_equal(word->key, TEXT("ed")));
}

// Takes the words up to the next comma, semicolon or "and".
static Words take_piece(Words *rest) {
  size_t first = rest->count && text_equal(rest->items[0].key, TEXT("and")), end = first + 1;
  while (end < rest->count && !word_follows(&rest->items[end], ",;") &&
         !text_equal(rest->items[end].key, TEXT("and")))
    end++;
  Words piece = words_part(*rest, first, MIN(end, rest->count));
  *rest = words_part(*rest, end, rest->count);
  return piece;
}

static bool is_suffix(Words piece) {
  return piece.count == 1 && is_name_suffix(piece.items->span) && !is_initials(piece.items);
}

// Whether a piece that follows a comma has the given names of the one before.
static bool completes(Words family, Words piece, bool is_first) {
  if (!piece.count || !word_follows(piece.items, ",") || is_initials(&LAST(family)))
    return false;
  if (are_initials(piece))
    return true;
  return !is_initials(family.items) &&
         (is_family_name(family) ||
          (is_first && (is_family_name(piece) || LAST(piece).key.size == 1)));
}

void name_list_read(Words words, Arena *arena, Claim *claim) {
  size_t end = 0, count = 0;
  while (end < words.count && !ends_list(words, end, &claim->et_al))
    end++;
  Text *names = arena_allocate(arena, (end + 1) * sizeof *names);
  for (Words rest = words_part(words, 0, end); rest.count;) {
    Words piece = take_piece(&rest), after = rest, next = take_piece(&after);
    if (!piece.count || is_suffix(piece))
      continue;
    if (is_suffix(next))
      next = take_piece(&after);
    bool inverted = completes(piece, next, !count);
    names[count++] =
        arena_join_with(arena, inverted ? words_span(next) : NO_TEXT, " ", words_span(piece));
    rest = inverted ? after : rest;
  }
  claim->names.items = names;
  claim->names.count = count;
}

bool may_be_names(Words phrase) {
  enum { MOST_NAME_WORDS = 4 };
  size_t run = 0;
  EACH (word, phrase) {
    bool joins = key_is_among(word->key, " and et al others editor editors ed eds ");
    if (!joins && !word_is_capitalized(word) && !key_is_among(word->key, particles) &&
        !word_follows(word, "-") && !word_is_acronym(word))
      return false;
    run = joins ? 0 : run + (word_is_capitalized(word) && !word_follows(word, "-"));
    if (run > MOST_NAME_WORDS)
      return false;
  }
  return true;
}

bool starts_with_name(Text line) {
  enum { LONGEST_NAME = 5, LONGEST_START = 100 };
  if (text_starts(line, TEXT("——")))
    return true; // the same authors again
  Arena arena = {0};
  Words words = words_of(text_clip(line, LONGEST_START), KEY_PLAIN, &arena);
  size_t end = 0, initials = 0;
  bool has_acronym = false;
  bool good = words.count > 2 && words.items[0].span.data == line.data &&
              !key_is_among(words.items[0].key, " in the proc proceedings journal acm ieee url ");
  for (; good && end < words.count; end++) {
    const Word *word = &words.items[end];
    if (end && (word_follows(word, ",;:(") || key_is_among(word->key, " and et ") ||
                (word_follows(word, ".") && !is_initials(word - 1))))
      break;
    initials += is_initials(word);
    has_acronym |= !is_initials(word) && word->span.size > 3 && is_upper(text_last(word->span));
    good = end < LONGEST_NAME && (word_is_capitalized(word) || key_is_among(word->key, particles));
  }
  // "Machine Learning, 45(1)" is no name, and neither is "Springer, Berlin, 2003".
  if (good && end < words.count) {
    const Word *next = &words.items[end];
    good = end > 1 ? !is_digit(*next->key.data) || (word_year(next) && !word_follows(next, ","))
                   : is_initials(next) || (word_follows(next, ",") && word_is_capitalized(next) &&
                                           end + 1 < words.count && !is_digit(*next[1].key.data));
  }
  good = good && end < words.count && initials < end && (!has_acronym || initials || end == 1);
  arena_free(&arena);
  return good;
}
