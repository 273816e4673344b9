#include "search/rank/score.h"

#include "indexer/base/bitset.h"
#include "search/match/volumes.h"
#include "search/rank/frequency.h"

// For each word, the best that applies of these and of the points in score.h.
enum { IN_VENUE = 150, IN_TEXT = 120 };
enum { TYPED_ELSEWHERE = 10, UNSTEMMED_ELSEWHERE = 20 };
// What a word then loses.
enum { EXPANDED = 15, LESS_USUAL_FIELD = 20, UNUSUAL_FIELD = 70, LONE_GIVEN_NAME = 60 };
// For each two neighbours in the query, the best that applies.
enum {
  ADJACENT = 64,
  PAST_FILLERS = 56,
  WHOLE_NAME_TURNED = 54,
  ONE_NAME = 50,
  ONE_NAME_TURNED = 40,
  NEAR = 28,
  NEAR_TURNED = 20,
  IN_ORDER = 10,
  ONE_TITLE = 4,
  ADJACENT_IN_VENUE = 20,
  ADJACENT_IN_TEXT = 24,
};
// A name is one person and its neighbour another, so two name words in one name count this often.
enum { NAME_PAIR_FACTOR = 5 };
// For a title that starts with the query.
enum { HEAD = 50, WHOLE_TITLE = 15, NAMED_LIKE_A_PERSON = 60 };
enum { WHOLE_VENUE = 200, USUAL_TEXT_WORDS = 120 };

typedef struct {
  Units left;
  uint32_t points;
} Award;

static inline uint32_t times(Units units, uint32_t points) {
  uint32_t sum = 0;
  for (; units; units &= units - 1)
    sum += points;
  return sum;
}

static inline void award(Award *to, Units units, uint32_t points) {
  to->points += times(units & to->left, points);
  to->left &= ~units;
}

static inline Units members_of(Units pairs) {
  return pairs | pairs << 1;
}

static inline Units name_pairs(const Ranking *ranking) {
  return ranking->usually_in_names & ranking->usually_in_names >> 1;
}

// `excused` are the words that belong in this title even if they are usually names.
ALWAYS_INLINE Award award_words(const Ranking *ranking, const Occurrence *title,
                                const NameOccurrence *names, Units excused) {
  Units usual = ranking->usually_in_names,
        paired = members_of(names->whole_turned | names->part_turned),
        fit_title = ~usual | excused | members_of(title->adjacent & ~name_pairs(ranking)),
        fit_name = usual | paired;
  Award words = {ranking->all, 0};
  award(&words, (title->typed & fit_title) | (names->typed & fit_name), TYPED_POINTS);
  award(&words, title->typed & ranking->often_in_titles, TYPED_POINTS - LESS_USUAL_FIELD);
  award(&words, (title->unstemmed & fit_title) | (names->found & fit_name), OTHER_FORM_POINTS);
  award(&words, title->typed | names->typed, TYPED_POINTS - UNUSUAL_FIELD);
  award(&words, title->found & fit_title, STEMMED_POINTS);
  award(&words, title->found | names->found, OTHER_FORM_POINTS - UNUSUAL_FIELD);
  words.points -= times(names->found & ~names->surnames & ~paired & ~title->found, LONE_GIVEN_NAME);
  return words;
}

static inline void award_name(Award *pairs, const Ranking *ranking, Units found, uint32_t points) {
  award(pairs, found & name_pairs(ranking), points * NAME_PAIR_FACTOR);
  award(pairs, found, points);
}

ALWAYS_INLINE Award award_pairs(const Ranking *ranking, const Occurrence *title,
                                const NameOccurrence *names) {
  Award pairs = {ranking->all >> 1, 0};
  if (!pairs.left)
    return pairs;
  award(&pairs, title->adjacent & ~name_pairs(ranking), ADJACENT);
  if (names->found) {
    award_name(&pairs, ranking, names->whole, ADJACENT);
    award_name(&pairs, ranking, names->whole_turned, WHOLE_NAME_TURNED);
    award_name(&pairs, ranking, names->part, ONE_NAME);
    award_name(&pairs, ranking, names->part_turned, ONE_NAME_TURNED);
  }
  award(&pairs, title->adjacent, ADJACENT);
  award(&pairs, title->past_fillers, PAST_FILLERS);
  // A name in a title, as in a review, is not close to the topic around it.
  Units topical = ~(ranking->usually_in_names | ranking->usually_in_names >> 1);
  award(&pairs, title->near & topical, NEAR);
  award(&pairs, title->near_turned & topical, NEAR_TURNED);
  award(&pairs, title->in_order & topical, IN_ORDER);
  award(&pairs, title->turned & topical, ONE_TITLE);
  return pairs;
}

static void award_elsewhere(Occurrence seen, uint32_t for_word, uint32_t for_pair, Award *words,
                            Award *pairs) {
  award(words, seen.typed, for_word + UNSTEMMED_ELSEWHERE + TYPED_ELSEWHERE);
  award(words, seen.unstemmed, for_word + UNSTEMMED_ELSEWHERE);
  award(words, seen.found, for_word);
  award(pairs, seen.adjacent, for_pair);
}

static uint32_t start_points(Scorer *scorer, Traits traits, bool *is_head) {
  uint32_t most = most_for_start(scorer, traits);
  bool is_whole_title = false;
  unsigned size =
      most ? find_at_start(&scorer->reader, scorer->check.row.words, &is_whole_title) : 0;
  *is_head = size && size == traits.head_words && most > TITLE_STARTS_POINTS;
  return !size            ? 0
         : !*is_head      ? TITLE_STARTS_POINTS
         : is_whole_title ? TITLE_STARTS_POINTS + WHOLE_TITLE
                          : most;
}

static void share_by_rarity(Scorer *scorer) {
  const Plan *plan = scorer->check.plan;
  float sum = 0;
  for (unsigned unit = 0; unit < scorer->unit_count; unit++)
    sum += scorer->shares[unit] = rarity(plan->index->counts.records, plan->ranking.records[unit]);
  for (unsigned unit = 0; unit < scorer->unit_count; unit++)
    scorer->shares[unit] /= sum;
}

// BM25 over the title, the abstract and the keywords.
static uint32_t frequency_points(Scorer *scorer, Units in_title, Text text) {
  Units wanted = scorer->check.plan->ranking.in_text;
  uint32_t counts[COUNT(scorer->shares)] = {0}, length = 0;
  while (text.size)
    for (const Marks *marks; (marks = take_marks(&scorer->reader, &text, SCOPE_TEXT)); length++)
      for (Units here = marks->units & wanted; here; here &= here - 1)
        counts[__builtin_ctzll(here)]++;
  if (scorer->shares[0] <= 0)
    share_by_rarity(scorer);
  float half = half_frequency((float)length, USUAL_TEXT_WORDS), sum = 0;
  for (unsigned unit = 0; unit < scorer->unit_count; unit++)
    sum += scorer->shares[unit] *
           saturation((float)(counts[unit] + (in_title >> unit & 1) * TITLE_WORD_COUNTS_AS), half);
  return (uint32_t)(sum * MAX_FREQUENCY_POINTS);
}

// The most that words and pairs can give once the title is known, if names may have `in_names`.
static uint32_t most_after_title(const Ranking *ranking, const Occurrence *title, Units in_names) {
  Units open = (ranking->all & ~title->found) | in_names, open_pairs = open & open >> 1;
  NameOccurrence at_best = {open, open & ranking->can_be_typed, open, .whole = open_pairs,
                            .whole_turned = open_pairs | open};
  Award pairs = award_pairs(ranking, title, &(NameOccurrence){open, .whole = open_pairs});
  award(&pairs, pairs.left, ADJACENT_IN_TEXT);
  return award_words(ranking, title, &at_best, ranking->all).points + pairs.points;
}

// Beside a topic, a name need only be a surname, however it is accented.
static bool is_as_typed(const Ranking *ranking, const Occurrence *title,
                        const NameOccurrence *names, Units expanded) {
  Units in_one_name = names->whole_turned | names->part_turned,
        named = title->found && ranking->all > 1
                    ? names->found & (names->surnames | members_of(in_one_name))
                    : names->typed | (names->found & ~ranking->can_be_typed),
        titled = title->typed | (title->found & ~ranking->can_be_typed);
  titled &= ranking->all > 1 ? ~(expanded & ranking->can_be_typed) : ranking->all;
  Units name_and_topic = ((named & titled >> 1) | (titled & named >> 1)) & ~(titled & titled >> 1);
  return (titled | named) == ranking->all &&
         !(ranking->all >> 1 & ~(title->typed_past_fillers | in_one_name | name_and_topic));
}

static bool has_whole_venue(const RowCheck *check) {
  const uint8_t *volumes = check->plan->ranking.whole_venues;
  return volumes &&
         volumes[index_volume_id(check->plan->index, check->doc)] == VOLUME_IS_WHOLE_VENUE;
}

Score score_doc(Scorer *scorer, uint32_t needed) {
  RowCheck *check = &scorer->check;
  MarkReader *reader = &scorer->reader;
  const Index *index = check->plan->index;
  const Ranking *ranking = &check->plan->ranking;
  Traits traits = index->traits[check->doc];
  Text text = check->row.words;
  reader->expanded = 0;
  Occurrence title = find_units(reader, &text, SCOPE_TITLE, ranking->in_title);
  Units expanded = reader->expanded & title.found;
  bool is_head = false;
  uint32_t extra = (has_whole_venue(check) ? WHOLE_VENUE : 0) +
                   (title.found == ranking->all ? start_points(scorer, traits, &is_head) : 0);

  // Names and abstracts take the longest to read. Names count only for words that the title does
  // not explain.
  Units in_names =
      ranking->in_name & (~title.found | ranking->usually_in_names) &
      (bitset_has(index->odd_names, check->doc) ? ranking->all : ranking->may_be_in_names);
  uint32_t most_else = extra + (traits.has_text ? MAX_FREQUENCY_POINTS : NO_TEXT_POINTS);
  if ((in_names || traits.has_text) && needed &&
      most_after_title(ranking, &title, in_names) + most_else < needed)
    return (Score){0, false};
  NameOccurrence names = {0};
  if (in_names) {
    check->read |= SCOPE_NAME;
    names = find_in_names(reader, check->row.people, in_names);
  }

  Award words = award_words(ranking, &title, &names, is_head && ranking->all == 1),
        pairs = award_pairs(ranking, &title, &names);
  EACH (years, ranking->years) {
    unsigned year = index_volume(index, check->doc)->year;
    award(&words, year >= years->first && year <= years->last ? years->unit : 0, OTHER_FORM_POINTS);
  }
  if (words.left & ranking->in_venue)
    award_elsewhere(
        find_in_parts(reader, index_venue_words(index, check->doc), SCOPE_VENUE, ranking->in_venue),
        IN_VENUE, ADJACENT_IN_VENUE, &words, &pairs);
  if (words.left & ranking->in_text)
    award_elsewhere(find_in_parts(reader, text, SCOPE_TEXT, ranking->in_text), IN_TEXT,
                    ADJACENT_IN_TEXT, &words, &pairs);
  extra += traits.has_text && ranking->in_text ? frequency_points(scorer, title.found, text)
                                               : NO_TEXT_POINTS;
  return (Score){words.points + pairs.points + extra - times(expanded, EXPANDED),
                 is_as_typed(ranking, &title, &names, expanded)};
}

static uint32_t most_for_words(const Ranking *ranking) {
  Award words = {ranking->all, 0}, pairs = {ranking->all >> 1, 0};
  award(&words, ranking->can_be_typed, TYPED_POINTS);
  EACH (expansion, ranking->expansions)
    award(&words, expansion->unit, TYPED_POINTS);
  award(&words, ranking->all, OTHER_FORM_POINTS);
  award_name(&pairs, ranking,
             (ranking->in_title & ranking->in_title >> 1) |
                 (ranking->in_name & ranking->in_name >> 1),
             ADJACENT);
  return words.points + pairs.points + (ranking->whole_venues ? WHOLE_VENUE : 0);
}

void scorer_start(Scorer *scorer, Plan *plan) {
  const Ranking *ranking = &plan->ranking;
  unsigned units = ranking->all ? MAX_UNITS - (unsigned)__builtin_clzll(ranking->all) : 0;
  *scorer = (Scorer){{plan}, mark_reader(plan), units, most_for_words(ranking)};
  scorer->check.recent_names = ranking->usually_in_names ? UINT8_MAX : 0;
  scorer->check.read = ranking->usually_in_names ? SCOPE_NAME : 0;
  if (!units || units > MAX_HEAD_WORDS || ranking->in_title != ranking->all)
    return;
  // A title whose first letter has an accent may start with any query.
  scorer->initials = 1U | ranking->initials;
  // Two words may be written as one.
  scorer->head_sizes = (1U << units | 1U << (units - 1)) & ~1U;
  EACH (expansion, ranking->expansions)
    scorer->head_sizes |= 1U << MIN(units - 1 + expansion->count, MAX_HEAD_WORDS + 1);
  scorer->most_for_head =
      HEAD + (units == 1 && ranking->usually_in_names ? NAMED_LIKE_A_PERSON : 0);
}

uint32_t score_limit(const Scorer *scorer) {
  const uint64_t texts = UINT64_C(1) << FIELD_ABSTRACT | UINT64_C(1) << FIELD_KEYWORDS |
                         UINT64_C(1) << FIELD_TWIN_TEXT;
  return scorer->most_for_words +
         (scorer->initials ? TITLE_STARTS_POINTS + scorer->most_for_head : 0) +
         (scorer->check.plan->index->counts.used_fields & texts ? MAX_FREQUENCY_POINTS
                                                                : NO_TEXT_POINTS);
}
