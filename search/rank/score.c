#include "search/rank/score.h"

#include "indexer/base/bitset.h"
#include "indexer/format/person.h"
#include "search/match/volumes.h"

// For each word, the best that applies.
enum {
  TYPED = 100,
  OTHER_FORM = 80,
  UNUSUAL_FIELD = 5,
  LONE_GIVEN_NAME = 3,
  IN_VENUE = 55,
  IN_TEXT = 25,
  TYPED_ELSEWHERE = 5
};
// For each two neighbours in the query, likewise.
enum {
  ADJACENT = 300,
  PAST_FILLERS = 290,
  WHOLE_NAME_TURNED = 270,
  ONE_NAME = 250,
  ONE_NAME_TURNED = 230,
  NEAR = 200,
  NEAR_TURNED = 120,
  IN_ORDER = 90,
  ONE_TITLE = 70,
  ADJACENT_IN_VENUE = 60,
  ADJACENT_IN_TEXT = 50,
};
enum { WHOLE_VENUE = 20 };

// In the masks of pairs, bit i stands for units i and i + 1.
typedef struct {
  Units found, typed;
  Units adjacent, past_fillers, near, near_turned, in_order, turned;
  Units at_end; // of the last word
  bool all_words_match;
} Occurrence;

// Takes the words up to the end of the text or of a part of it.
ALWAYS_INLINE Occurrence find_units(WordMarks *marks, Text *words, Scope scope, Units wanted) {
  Occurrence seen = {.all_words_match = true};
  Units last = 0, second_last = 0, third_last = 0, before_fillers = 0;
  Text rest = *words;
  for (uint32_t word, known = marks->index->words.count; (word = take_word(&rest)) < known;) {
    const Marks *marked = marks_of(marks, word, scope);
    Units here = marked->units & wanted, follows = here >> 1, joined = marked->joined & here;
    seen.adjacent |= (last & follows) | (joined & joined >> 1);
    seen.past_fillers |= before_fillers & follows;
    before_fillers = here | (before_fillers & -(Units)marked->is_filler);
    seen.near |= (second_last | third_last) & follows;
    seen.near_turned |= (last | second_last | third_last) >> 1 & here;
    seen.in_order |= seen.found & follows;
    seen.turned |= seen.found >> 1 & here;
    seen.found |= here;
    seen.typed |= marked->typed & here;
    seen.at_end = marked->units;
    seen.all_words_match &= here != 0;
    third_last = second_last;
    second_last = last;
    last = here;
  }
  *words = rest;
  return seen;
}

typedef struct {
  Units found, typed, whole, whole_turned, part, part_turned, surnames;
} NameOccurrence;

static NameOccurrence find_in_names(RowCheck *check, Units wanted) {
  const Index *index = check->plan->index;
  Units comma = check->plan->ranking.before_comma;
  NameOccurrence all = {0};
  check->read |= SCOPE_NAME;
  people_prefetch(index, check->row.people);
  for (Text people = check->row.people; people.size;) {
    Text words = person_words(index, take_person(&people));
    Occurrence name = find_units(&check->plan->marks, &words, SCOPE_NAME, wanted);
    all.found |= name.found;
    all.surnames |= name.at_end;
    all.typed |= name.typed;
    *(name.all_words_match ? &all.whole : &all.part) |=
        (name.in_order & ~comma) | (name.turned & comma);
    *(name.all_words_match ? &all.whole_turned : &all.part_turned) |= name.in_order | name.turned;
  }
  return all;
}

typedef struct {
  Units left;
  uint32_t points;
} Award;

static inline void award(Award *to, Units units, uint32_t points) {
  for (Units due = units & to->left; due; due &= due - 1)
    to->points += points;
  to->left &= ~units;
}

static inline uint32_t points_for(const Ranking *ranking, const Occurrence *title,
                                  const NameOccurrence *names, Award *words, Award *pairs) {
  Units usual = ranking->usually_in_names;
  *words = (Award){ranking->all, 0};
  award(words, (title->typed & ~usual) | (names->typed & usual), TYPED);
  award(words, title->typed | names->typed, TYPED - UNUSUAL_FIELD);
  award(words, (title->found & ~usual) | (names->found & usual), OTHER_FORM);
  award(words, title->found | names->found, OTHER_FORM - UNUSUAL_FIELD);
  *pairs = (Award){ranking->all >> 1, 0};
  award(pairs, title->adjacent | names->whole, ADJACENT);
  award(pairs, title->past_fillers, PAST_FILLERS);
  award(pairs, names->whole_turned, WHOLE_NAME_TURNED);
  award(pairs, names->part, ONE_NAME);
  award(pairs, names->part_turned, ONE_NAME_TURNED);
  // A name in a title, as in a review, is not close to the topic around it.
  Units topical = ~(usual | usual >> 1);
  award(pairs, title->near & topical, NEAR);
  award(pairs, title->near_turned & topical, NEAR_TURNED);
  award(pairs, title->in_order & topical, IN_ORDER);
  award(pairs, title->turned & topical, ONE_TITLE);
  return words->points + pairs->points;
}

static void award_elsewhere(RowCheck *check, Text text, Scope part, Units wanted, Award *words,
                            Award *pairs) {
  Occurrence seen = {0};
  while (text.size) {
    Occurrence more = find_units(&check->plan->marks, &text, part, wanted);
    seen.typed |= more.typed;
    seen.found |= more.found;
    seen.adjacent |= more.adjacent;
  }
  uint32_t points = part == SCOPE_VENUE ? IN_VENUE : IN_TEXT;
  award(words, seen.typed, points + TYPED_ELSEWHERE);
  award(words, seen.found, points);
  award(pairs, seen.adjacent, part == SCOPE_VENUE ? ADJACENT_IN_VENUE : ADJACENT_IN_TEXT);
}

uint32_t score_doc(RowCheck *check, uint32_t needed) {
  const Ranking *ranking = &check->plan->ranking;
  uint32_t doc = check->doc;
  uint32_t extra =
      ranking->whole_venues && ranking->whole_venues[index_volume_id(check->plan->index, doc)] ==
                                   VOLUME_IS_WHOLE_VENUE
          ? WHOLE_VENUE
          : 0;
  Text text = check->row.words;
  Occurrence title = find_units(&check->plan->marks, &text, SCOPE_TITLE, ranking->in_title);
  NameOccurrence names = {0};
  Award words, pairs;
  // Names take the longest to read, and count only for words that the title does not explain.
  Units in_names =
      ranking->in_name &
      (bitset_has(check->plan->index->odd_names, doc) ? ranking->all : ranking->may_be_in_names) &
      (~title.found | ranking->usually_in_names);
  if (in_names) {
    Units missing = ranking->all & ~title.found;
    NameOccurrence at_best = {in_names | missing, (in_names | missing) & ranking->can_be_typed,
                              .whole = in_names & in_names >> 1};
    uint32_t most = points_for(ranking, &title, &at_best, &words, &pairs) + extra;
    Award rest = {pairs.left, 0};
    award(&rest, pairs.left, ADJACENT_IN_VENUE);

    if (most + rest.points + UNUSUAL_FIELD * (uint32_t)ranking->years.count < needed)
      return 0;
    names = find_in_names(check, in_names);
  }
  points_for(ranking, &title, &names, &words, &pairs);
  Units paired = names.whole_turned | names.part_turned;
  Award lone = {names.found & ~names.surnames & ~(paired | paired << 1) & ~title.found, 0};
  award(&lone, ranking->all > 1 ? ranking->all : 0, LONE_GIVEN_NAME);
  EACH (years, ranking->years) {
    unsigned year = index_volume(check->plan->index, doc)->year;
    award(&words, year >= years->first && year <= years->last ? years->unit : 0, OTHER_FORM);
  }
  if (words.left & ranking->in_venue)
    award_elsewhere(check, index_venue_words(check->plan->index, doc), SCOPE_VENUE,
                    ranking->in_venue, &words, &pairs);
  if (words.left & ranking->in_text)
    award_elsewhere(check, text, SCOPE_TEXT, ranking->in_text, &words, &pairs);
  return words.points + pairs.points + extra - lone.points;
}

uint32_t score_limit(const Ranking *ranking, Units typed) {
  Award words = {ranking->all, 0}, pairs = {ranking->all >> 1, 0};
  award(&words, typed, TYPED);
  award(&words, ranking->all, OTHER_FORM);
  award(&pairs,
        (ranking->in_title & ranking->in_title >> 1) | (ranking->in_name & ranking->in_name >> 1),
        ADJACENT);
  return words.points + pairs.points + (ranking->whole_venues ? WHOLE_VENUE : 0);
}
