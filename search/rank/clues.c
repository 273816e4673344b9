#include "search/rank/clues.h"

#include "search/spell/variants.h"

#include <math.h>

enum { MAX_GLUED_BYTES = 96, MIN_GLUED_BYTES = 6, MAX_SLIP_SHARE = 20000, MIN_SLIP_BYTES = 4 };

float word_weight(const Index *index, uint32_t records) {
  return logf(1 + (float)(index->counts.records + 1000) / (float)(records + 2));
}

static uint32_t records_with(const Index *index, Text key) {
  return lexicon_count(index, lexicon_find(index, key)).anywhere;
}

static void add_clue(Plan *plan, Clues *clues, Text form, Clue clue, bool may_be_slip) {
  static const char *const boilerplate[] = {"proc", "proceedings", "et",    "al",  "pp",
                                            "vol",  "volume",      "pages", "eds", "editors",
                                            "doi",  "conf",        "int",   "intl"};
  if (clues->count == MAX_QUERY_WORDS)
    return;
  const Index *index = plan->index;
  Matcher matcher = {0};
  clue.key = plain_key(form, &plan->arena);
  variants_of(index, form, true, &plan->arena, &matcher.words);
  clue.first_slip = matcher.words.count;
  uint32_t records = count_of_words(index, &matcher.words).anywhere;
  int kind = text_choice(clue.key, boilerplate, COUNT(boilerplate));
  clue.is_boilerplate = kind >= 0;
  clue.in_venue_part = (kind == 0 || kind == 1)
                           ? clues->count > 2
                           : clues->count && clues->items[clues->count - 1].in_venue_part;
  if (may_be_slip && !clue.is_boilerplate && clue.key.size >= MIN_SLIP_BYTES &&
      records <= (clues->trusts_known_words ? 0 : index->counts.records / MAX_SLIP_SHARE))
    variants_misspelled(index, clue.key, false, &matcher.words);
  clue.weight =
      word_weight(index, records ? records : count_of_words(index, &matcher.words).anywhere);
  uint64_t year;
  if (clue.key.size == 4 && text_to_number(clue.key, &year) && year >= FIRST_YEAR &&
      year <= LAST_YEAR)
    clue.year = (unsigned)year;
  plan_add_matcher(plan, matcher,
                   (Marks){.shown = clue.is_boilerplate || clue.key.size < 2 ? 0 : SCOPE_ANY});
  clues->items[clues->count++] = clue;
}

// Text from a PDF loses spaces. This finds the likeliest words of the index that spell the key, and
// sets the start of the word that ends at each position.
static bool unglue(const Index *index, Text key, uint8_t starts[MAX_GLUED_BYTES + 1]) {
  float costs[MAX_GLUED_BYTES + 1] = {0};
  for (size_t end = 1; end <= key.size; end++) {
    costs[end] = INFINITY;
    for (size_t start = end > 24 ? end - 24 : 0; start < end; start++) {
      uint32_t records =
          isinf(costs[start]) ? 0 : records_with(index, (Text){key.data + start, end - start});
      float cost =
          records ? costs[start] + word_weight(index, records) + (end - start < 3 ? 4.0F : 2.0F)
                  : INFINITY;
      if (cost < costs[end]) {
        costs[end] = cost;
        starts[end] = (uint8_t)start;
      }
    }
  }
  return costs[key.size] < 1.7F * (float)key.size;
}

static void add_unglued(Plan *plan, Clues *clues, Text key, const uint8_t *starts, size_t end,
                        Clue clue) {
  size_t start = starts[end];
  if (start)
    add_unglued(plan, clues, key, starts, start, clue);
  clue.starts_part &= !start;
  clue.ends_part &= end == key.size;
  add_clue(plan, clues, (Text){key.data + start, end - start}, clue, false);
}

static void add_word(Plan *plan, Clues *clues, Text form, Clue clue) {
  const Index *index = plan->index;
  Text key = plain_key(form, &plan->arena);
  uint8_t starts[MAX_GLUED_BYTES + 1] = {0};
  Ids near = {0};
  bool unknown =
      key.size >= MIN_GLUED_BYTES && key.size <= MAX_GLUED_BYTES && !records_with(index, key);
  if (unknown)
    variants_misspelled(index, key, false, &near);
  if (unknown && !near.count && unglue(index, key, starts))
    add_unglued(plan, clues, key, starts, key.size, clue);
  else
    add_clue(plan, clues, form, clue, true);
  free(near.items);
}

static bool has_stop(const char *start, const char *end) {
  for (; start < end; start++)
    if (is_one_of(*start, ".,;:?!\"()[]") || !is_ascii(*start))
      return true;
  return false;
}

void clues_compile(const Query *query, Plan *plan, Clues *clues) {
  clues->count = 0;
  EACH (item, query->items) {
    if (item->kind != ITEM_WORDS || item->negated || item->number.size)
      continue;
    for (size_t i = item->first_word; i < item->first_word + item->word_count; i++) {
      const QueryWord *word = &query->words.items[i];
      bool last = i + 1 == query->words.count;
      Clue clue = {.is_firm = !(item->scope & SCOPE_TITLE),
                   .starts_part = !i || has_stop(text_end(word[-1].span), word->span.data),
                   .ends_part = last || has_stop(text_end(word->span), word[1].span.data)};
      add_word(plan, clues, word->form, clue);
    }
  }
}
