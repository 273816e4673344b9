#include "search/rank/resemblance.h"

#include "indexer/format/person.h"

// Shares of a word's weight.
static const float SLIP = 0.75F, IN_VENUE_PART = 0.45F, BOILERPLATE = 0.2F, SURNAME = 0.9F,
                   GIVEN_NAME = 0.4F, VENUE_WORD = 0.45F, TEXT_WORD = 0.3F;
// The share of a title's points that does not depend on how much of the title the query has.
static const float UNCOVERED = 0.45F;
// Points.
static const float ADJACENT = 1.6F, AT_STOP = 1.5F, WHOLE_TITLE = 4, AUTHOR = 2, INITIAL = 1,
                   SAME_YEAR = 3, MISSING_AUTHOR = 0.35F, MAX_VENUE = 5;

typedef struct {
  Plan *plan;
  const Clues *clues;
  Matchers unused; // Each clue explains one word.
  bool whole_title, has_author;
  float title_share;
} Comparison;

static Matchers matchers_of(const Comparison *comparison, uint32_t word) {
  Plan *plan = comparison->plan;
  return word < plan->index->words.count
             ? marks_of(&plan->marks, word, SCOPE_ANY)->matchers & comparison->unused
             : 0;
}

// Uses up a clue for a word, and returns what that is worth.
static float take_clue(Comparison *comparison, size_t number, uint32_t word) {
  const Clue *clue = &comparison->clues->items[number];
  Ids spellings = comparison->plan->matchers.items[number].words;
  spellings.count = clue->first_slip;
  comparison->unused &= ~matcher_bit(number);
  float weight = clue->weight;
  if (!ids_contain(&spellings, word))
    weight = SLIP * word_weight(comparison->plan->index,
                                index_word_count(comparison->plan->index, word).anywhere);
  return clue->is_boilerplate ? weight * BOILERPLATE : weight;
}

// Of the clues that a word could be, the one that continues the last or leads to the next.
static size_t choose_clue(Matchers here, Matchers last, Matchers next) {
  return lowest_matcher(here & last << 1   ? here & last << 1
                        : here & next >> 1 ? here & next >> 1
                                           : here);
}

static float title_points(Comparison *comparison, Text *words) {
  const Index *index = comparison->plan->index;
  const Clue *clues = comparison->clues->items;
  float matched = 0, bonus = 0, covered = 0, whole = 0;
  size_t breaks = 0;
  Matchers last = 0;
  bool first = true;
  for (uint32_t word = take_word(words), next; word != NO_ID; word = next, first = false) {
    next = take_word(words);
    float weight = word_weight(index, index_word_count(index, word).anywhere);
    whole += weight;
    Matchers here = matchers_of(comparison, word);
    if (!here) {
      breaks++;
      last = 0;
      continue;
    }
    size_t number = choose_clue(here, last, matchers_of(comparison, next));
    float share = clues[number].in_venue_part ? IN_VENUE_PART : 1;
    bool adjacent = matcher_bit(number) & last << 1;
    matched += share * take_clue(comparison, number, word);
    covered += weight;
    breaks += !first && !adjacent;
    bonus += share * (adjacent ? ADJACENT : 0);
    bonus +=
        share * AT_STOP *
        (float)((first && clues[number].starts_part) + (next == NO_ID && clues[number].ends_part));
    last = matcher_bit(number);
  }
  comparison->whole_title = !first && !breaks;
  float coverage = comparison->title_share = whole > 0 ? covered / whole : 0;
  return (matched + bonus) * (UNCOVERED + (1 - UNCOVERED) * coverage) +
         (comparison->whole_title ? MIN(WHOLE_TITLE, bonus) : 0);
}

static bool starts_like(const Comparison *comparison, size_t number, Text given) {
  const Clues *clues = comparison->clues;
  return number < clues->count && clues->items[number].key.size <= 3 &&
         text_at(clues->items[number].key, 0) == text_at(given, 0);
}

static float name_points(Comparison *comparison, Text words) {
  const Index *index = comparison->plan->index;
  uint32_t name[8] = {0}, surname = NO_ID;
  size_t count = 0;
  for (uint32_t word; (word = take_word(&words)) != NO_ID; surname = word)
    if (count < COUNT(name))
      name[count++] = word;
  float points = 0;
  Matchers as_surname = matchers_of(comparison, surname);
  if (as_surname) {
    size_t number = lowest_matcher(as_surname);
    Text given = lexicon_plain_key(index, name[0]);
    points = SURNAME * take_clue(comparison, number, surname) + AUTHOR;
    points +=
        starts_like(comparison, number - 1, given) || starts_like(comparison, number + 1, given)
            ? INITIAL
            : 0;
    comparison->has_author = true;
  }
  for (size_t i = 0; i + 1 < count; i++) {
    Matchers here = matchers_of(comparison, name[i]);
    if (here && lexicon_form(index, name[i]).size > 2)
      points += GIVEN_NAME * take_clue(comparison, lowest_matcher(here), name[i]);
  }
  return points;
}

static float other_points(Comparison *comparison, Text words, float share) {
  float points = 0;
  while (words.size) {
    uint32_t word = take_word(&words);
    Matchers here = matchers_of(comparison, word);
    if (here)
      points += share * take_clue(comparison, lowest_matcher(here), word);
  }
  return points;
}

static float explained_share(const Comparison *comparison) {
  float explained = 0, all = 0;
  for (size_t i = 0; i < comparison->clues->count; i++) {
    all += comparison->clues->items[i].weight;
    explained += comparison->unused & matcher_bit(i) ? 0 : comparison->clues->items[i].weight;
  }
  return all > 0 ? explained / all : 0;
}

Resemblance resemblance_of(Plan *plan, const Clues *clues, uint32_t doc) {
  const Index *index = plan->index;
  const Volume *volume = index_volume(index, doc);
  Comparison comparison = {plan, clues, ~(Matchers)0, false, false};
  Row row = index_row(index, doc);
  float points = title_points(&comparison, &row.words);
  // The words of a reference's venue are all in the title of its proceedings.
  if (volume->type == TYPE_PROCEEDINGS)
    points *= 0.6F;
  unsigned missing = 0;
  while (row.people.size) {
    float name = name_points(&comparison, person_words(index, take_person(&row.people)));
    points += name;
    missing += name <= 0;
  }
  float venue = other_points(&comparison, index_venue_words(index, doc), VENUE_WORD);
  points += MIN(venue, MAX_VENUE) + other_points(&comparison, row.words, TEXT_WORD);
  for (size_t i = 0; i < clues->count; i++)
    if (clues->items[i].year && clues->items[i].year == volume->year &&
        comparison.unused & matcher_bit(i)) {
      points += SAME_YEAR;
      break;
    }
  if (comparison.has_author)
    points -= MISSING_AUTHOR * (float)MIN(missing, 4);
  return (Resemblance){points, comparison.whole_title && comparison.has_author,
                       comparison.has_author, comparison.title_share, explained_share(&comparison)};
}
