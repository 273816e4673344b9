// Words, names and venues that complete a search, counted among its matches. So they keep within
// its filters.
#include "indexer/base/pairs.h"
#include "indexer/base/threshold.h"
#include "search/match/facets.h"
#include "search/match/name_check.h"
#include "search/match/same_people.h"
#include "search/spell/name_words.h"
#include "search/spell/sample.h"

// In more matches than this, words are counted in a sample.
enum { MAX_COUNTED_DOCS = 5000 };
enum { ENDS_AHEAD = 16, NAMES_AHEAD = 8 };

typedef struct {
  VECTOR(Counted) top; // the commonest first
  size_t total;
  const Index *index;
  const List *names; // has their texts as keys
} Suggestions;

static void offer(Suggestions *suggestions, size_t most, Counted value) {
  suggestions->total++;
  if (most && value.count >= suggestions->top.items[most - 1].count)
    tally_offer(suggestions->index, suggestions->names, suggestions->top.items, most, value);
}

static const Matcher *last_matcher(const Matches *matches) {
  const Matcher *last = NULL;
  EACH (clause, matches->plan->clauses) {
    const Atom *atom = &matches->plan->atoms.items[clause->first];
    if (!clause->negated && atom->kind == ATOM_WORDS)
      last = &matches->plan->matchers.items[atom->first + atom->count - 1];
  }
  return last;
}

// A name is two cache misses away from its row.
static void names_prefetch(const Index *index, const uint32_t *docs, size_t at, size_t count) {
  enum { ROW_ENDS_AHEAD = 6, ROW_NAMES_AHEAD = 3 };
  rows_prefetch(index, docs, at, count);
  if (at + ROW_ENDS_AHEAD >= count)
    return;
  for (Text people = index_row(index, docs[at + ROW_ENDS_AHEAD]).people; people.size;)
    prefetch(&index->people.ends[take_person(&people) & ~PERSON_FLAGS]);
  people_prefetch(index, index_row(index, docs[at + ROW_NAMES_AHEAD]).people);
}

static void count_in_matches(const Matches *matches, Matchers wanted, Pairs *found) {
  const Index *index = matches->plan->index;
  size_t stride = matches->docs->count / threshold(MAX_COUNTED_DOCS) + 1;
  Ids words = {0}, own = {0};
  Ids sample = sample_docs(index, matches->docs, stride);
  for (size_t i = 0; i < sample.count; i++) {
    names_prefetch(index, sample.items, i, sample.count);
    index_doc_words(index, sample.items[i], &words);
    own.count = 0;
    EACH (word, words)
      if (marks_of(&matches->plan->marks, *word, SCOPE_ANY)->matchers & wanted &&
          !ids_contain(&own, *word)) {
        PUSH(own, *word);
        PUSH(*found, (Pair){*word, stride});
      }
  }
  free(words.items);
  free(own.items);
  free(sample.items);
}

static void suggest_words(const Matches *matches, size_t most, bool needs_total,
                          Suggestions *suggestions) {
  const Index *index = matches->plan->index;
  const Matcher *last = last_matcher(matches);
  if (!last)
    return;
  Pairs found = {0};
  if (!matches->is_filtered && matches->query.words.count == 1 && matches->query.items.count == 1 &&
      matches->query.items.items->scope == SCOPE_ANY && last->prefix.size) {
    for (uint32_t position = last->range.start; position < last->range.end; position++) {
      uint32_t word = lexicon_word_at(index, position),
               count = index_word_count(index, word).anywhere;
      bool matters = needs_total || (most && count >= suggestions->top.items[most - 1].count);
      if (count && matters &&
          text_equal(lexicon_key_at(index, position), lexicon_plain_key(index, word)))
        offer(suggestions, most, (Counted){word, count});
    }
  } else {
    count_in_matches(matches, matcher_bit((size_t)(last - matches->plan->matchers.items)), &found);
  }
  pairs_sort(found.items, found.count);
  for (size_t start = 0, run; start < found.count; start += run) {
    run = pairs_run(found.items, found.count, start);
    offer(suggestions, most,
          (Counted){(uint32_t)found.items[start].key, (uint32_t)(run * found.items[start].value)});
  }
  free(found.items);
}

static bool has_all_words(const Matches *matches, Text words, Scope scope, uint32_t person) {
  Matchers found = phrases_find(&matches->plan->phrases, &matches->plan->marks, &words, scope);
  EACH (clause, matches->plan->clauses) {
    bool holds = clause->negated;
    for (size_t i = 0; i < clause->count && !holds; i++) {
      const Atom *atom = &matches->plan->atoms.items[clause->first + i];
      holds = atom->kind == ATOM_WORDS
                  ? atom->scope & scope && found & atom_bit(atom) &&
                        (!(matches->plan->names_to_check & atom_bit(atom)) ||
                         (scope == SCOPE_NAME && name_fits(matches->plan, atom, person)))
                  : clause->count == 1;
    }
    if (!holds)
      return false;
  }
  return true;
}

// If so, a name or a venue that has the words has no records but matches.
static bool has_only_words(const Plan *plan) {
  EACH (clause, plan->clauses)
    if (clause->negated || plan->atoms.items[clause->first].kind != ATOM_WORDS)
      return false;
  return true;
}

static void offer_if_it_has_the_words(const Matches *matches, bool people, size_t most,
                                      Counted value, Suggestions *suggestions) {
  const Index *index = suggestions->index;
  uint32_t person = people ? person_shown(index, value.id) : NO_ID;
  Text name = people ? person_name(index, person) : list_key(&index->venues, value.id);
  if (name.size &&
      has_all_words(matches,
                    people ? person_words(index, person) : list_payload(&index->venues, value.id),
                    people ? SCOPE_NAME : SCOPE_VENUE, person))
    offer(suggestions, most, value);
}

static void prefetch_names(const List *names, uint32_t soon, uint32_t later) {
  prefetch_entry(list_at(names, soon));
  prefetch(&names->ends[MIN(later, names->count - 1)]);
}

// False if too few of them have the words.
static bool suggest_prolific(const Matches *matches, size_t most, Suggestions *suggestions) {
  EACH (name, matches->plan->index->prolific) {
    if (name->count < suggestions->top.items[most - 1].count)
      break;
    if (matches->plan->index->prolific.items + matches->plan->index->prolific.count - name >
        ENDS_AHEAD)
      prefetch_names(suggestions->names, name[NAMES_AHEAD].id, name[ENDS_AHEAD].id);
    offer_if_it_has_the_words(matches, true, most, *name, suggestions);
  }
  if (suggestions->total >= most)
    return true;
  memset(suggestions->top.items, 0, most * sizeof *suggestions->top.items);
  suggestions->total = 0;
  return false;
}

typedef struct {
  Ids usual; // in names
  bool has_odd;
} NameWords;

static void note_name_word(const Index *index, uint32_t word, NameWords *words) {
  if (index_word_count(index, word).is_a_name)
    PUSH(words->usual, word);
  else
    words->has_odd |= is_in_some_name(index, word);
}

// Lists the words of which a name that satisfies the clause has one. False if it need have none.
static bool list_name_words(const Matches *matches, const Clause *clause, NameWords *words) {
  const Index *index = matches->plan->index;
  const Atom *first = &matches->plan->atoms.items[clause->first];
  if (clause->negated)
    return false;
  words->usual.count = words->has_odd = 0;
  for (const Atom *atom = first; atom < first + clause->count; atom++) {
    if (atom->kind != ATOM_WORDS)
      return false;
    if (!(atom->scope & SCOPE_NAME))
      continue;
    const Matcher *matcher = &matches->plan->matchers.items[atom->rarest];
    EACH (word, matcher->words)
      note_name_word(index, *word, words);
    for (uint32_t position = matcher->range.start; position < matcher->range.end; position++)
      note_name_word(index, lexicon_word_at(index, position), words);
  }
  return true;
}

// The matches that can have a name with all the words: few of those for "appr" have an Apprich.
// NULL if finding them is not worth it.
static DocSet *docs_with_such_names(const Matches *matches) {
  Resources *resources = matches->resources;
  const DocSet *fewest = matches->docs;
  DocSet *narrowed = NULL;
  NameWords words = {0};
  EACH (clause, matches->plan->clauses) {
    if (!fewest->count || !list_name_words(matches, clause, &words) ||
        words.usual.count * COST_LIST > fewest->count * COST_NAME_CHECK ||
        deadline_has_passed(&resources->deadline))
      continue;
    DocSet *docs = set_take(resources);
    if (words.has_odd)
      doc_set_add_common(docs, fewest, resources->index->odd_names);
    Error ignored; // The larger set does too.
    if (postings_add_words(&resources->postings, &words.usual, fewest, docs, &ignored)) {
      doc_set_count(docs);
      set_replace(resources, &narrowed, docs);
      fewest = docs;
    } else {
      set_return(resources, docs);
    }
  }
  free(words.usual.items);
  return narrowed;
}

static bool is_in_names(const Index *index, const Matcher *matcher) {
  EACH (word, matcher->words)
    if (is_in_some_name(index, *word))
      return true;
  for (uint32_t position = matcher->range.start; position < matcher->range.end; position++)
    if (is_in_some_name(index, lexicon_word_at(index, position)))
      return true;
  return false;
}

// False if some clause has only words that no name has, as most queries about a topic do.
static bool can_be_a_name(const Plan *plan) {
  EACH (clause, plan->clauses) {
    bool can_hold = clause->negated;
    for (size_t i = clause->first; i < clause->first + clause->count && !can_hold; i++) {
      const Atom *atom = &plan->atoms.items[i];
      can_hold = atom->kind != ATOM_WORDS ||
                 (atom->scope & SCOPE_NAME &&
                  is_in_names(plan->index, &plan->matchers.items[atom->rarest]));
    }
    if (!can_hold)
      return false;
  }
  return true;
}

static void suggest_counted(const Matches *matches, bool people, size_t most, bool needs_total,
                            Suggestions *suggestions) {
  const Index *index = matches->plan->index;
  if (people && !can_be_a_name(matches->plan))
    return;
  // The shortcuts take longer than counting a few matches does.
  bool is_broad = !matches->is_filtered && has_only_words(matches->plan) &&
                  matches->docs->count > index->prolific.count;
  if (is_broad && people && most && !needs_total && suggest_prolific(matches, most, suggestions))
    return;
  Tally *tally = &matches->resources->tally;
  DocSet *narrowed = people ? docs_with_such_names(matches) : NULL;
  if (is_broad && !people)
    tally_all_volumes(tally);
  else
    tally_count(tally, narrowed ? narrowed : matches->docs, people);
  set_return(matches->resources, narrowed);
  const Counter *counter = people ? &tally->people : &tally->venues;
  for (size_t i = 0; i < counter->seen_count; i++) {
    if (i % 1024 == 1023 && deadline_has_passed(tally->deadline))
      return;
    if (i + ENDS_AHEAD < counter->seen_count)
      prefetch_names(suggestions->names, counter->seen[i + NAMES_AHEAD],
                     counter->seen[i + ENDS_AHEAD]);
    Counted value = {counter->seen[i], counter->counts[counter->seen[i]]};
    if (needs_total || (most && value.count >= suggestions->top.items[most - 1].count))
      offer_if_it_has_the_words(matches, people, most, value, suggestions);
  }
}

// Gives each venue the stream and the type of its volume with the most matches.
static void describe_venues(const Tally *tally, CountedValues *venues) {
  const Index *index = tally->index;
  uint32_t *largest = NEW(uint32_t, index->venues.count); // its volume + 1
  for (size_t i = 0; i < tally->volumes.seen_count; i++) {
    uint32_t volume = tally->volumes.seen[i], venue = index->volumes.items[volume].venue;
    if (venue < index->venues.count &&
        (!largest[venue] ||
         tally->volumes.counts[volume] > tally->volumes.counts[largest[venue] - 1]))
      largest[venue] = volume + 1;
  }
  EACH (venue, venues->values) {
    const Volume *volume = &index->volumes.items[largest[venue->number] - 1];
    venue->id = volume_label(index, volume, FIELD_STREAM);
    venue->type = volume_type(volume);
  }
  free(largest);
}

bool matches_suggest(Matches *matches, SuggestKind kind, size_t most, bool in_full,
                     CountedValues *suggestions, Error *error) {
  Resources *resources = matches->resources;
  const Index *index = resources->index;
  resources->error = error;
  Suggestions found = {.top = {NEW(Counted, most), 0, most},
                       .index = index,
                       .names = kind == SUGGEST_WORDS     ? &index->words
                                : kind == SUGGEST_AUTHORS ? &index->people
                                                          : &index->venues};
  if (kind == SUGGEST_WORDS)
    suggest_words(matches, most, in_full, &found);
  else
    suggest_counted(matches, kind == SUGGEST_AUTHORS, most, in_full, &found);
  found.top.count = MIN(most, found.total);
  *suggestions = (CountedValues){.total = found.total};
  EACH (value, found.top)
    if (kind == SUGGEST_AUTHORS)
      counted_values_add_person(suggestions, index, *value);
    else
      PUSH(suggestions->values,
           (CountedValue){list_key(found.names, value->id), value->count, value->id});
  if (kind == SUGGEST_VENUES && in_full)
    describe_venues(&resources->tally, suggestions);
  free(found.top.items);
  return had_time(resources);
}
