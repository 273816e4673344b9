#include "search/spell/suggest.h"

#include "indexer/format/person.h"
#include "search/rank/searcher.h"

// In more matches than this, words are counted in a sample.
enum { MAX_COUNTED_DOCS = 5000 };
enum { ENDS_AHEAD = 16, NAMES_AHEAD = 8 };

static void offer(Suggestions *suggestions, size_t most, Counted value) {
  suggestions->total++;
  if (most && value.count >= suggestions->top.items[most - 1].count)
    commonest_offer(suggestions->top.items, most, value, suggestions->names);
}

static const Matcher *last_matcher(const Searcher *searcher) {
  const Matcher *last = NULL;
  EACH (clause, searcher->plan.clauses) {
    const Atom *atom = &searcher->plan.atoms.items[clause->first];
    if (!clause->filter && !clause->negated && atom->kind == ATOM_WORDS)
      last = &searcher->plan.matchers.items[atom->first + atom->count - 1];
  }
  return last;
}

static void count_in_matches(Searcher *searcher, Matchers wanted, Pairs *found) {
  const Index *index = searcher->index;
  size_t stride = searcher_total(searcher) / MAX_COUNTED_DOCS + 1;
  Ids words = {0}, own = {0};
  const DocSet *matches = &searcher->sets[SET_MATCHES];
  uint32_t *group = NEW(uint32_t, stride), next = 0;
  while (doc_set_list(matches, &next, matches->end, group, stride)) {
    index_doc_words(index, group[0], &words);
    own.count = 0;
    EACH (word, words)
      if (marks_of(&searcher->plan.marks, *word, SCOPE_ANY)->matchers & wanted &&
          !ids_contain(&own, *word)) {
        PUSH(own, *word);
        PUSH(*found, (Pair){*word, stride});
      }
  }
  free(words.items);
  free(own.items);
  free(group);
}

static void suggest_words(Searcher *searcher, size_t most, Suggestions *suggestions) {
  const Index *index = searcher->index;
  const Matcher *last = last_matcher(searcher);
  if (!last)
    return;
  Pairs found = {0};
  if (searcher->query.words.count == 1 && searcher->query.items.count == 1 &&
      searcher->query.items.items->scope == SCOPE_ANY && last->prefix.size) {
    for (uint32_t position = last->range.start; position < last->range.end; position++) {
      uint32_t word = lexicon_word_at(index, position),
               count = index_word_count(index, word).anywhere;
      if (count && text_equal(lexicon_key_at(index, position), lexicon_plain_key(index, word)))
        offer(suggestions, most, (Counted){word, count});
    }
  } else {
    count_in_matches(searcher, matcher_bit((size_t)(last - searcher->plan.matchers.items)), &found);
  }
  pairs_sort(found.items, found.count);
  for (size_t start = 0, run; start < found.count; start += run) {
    run = pairs_run(found.items, found.count, start);
    offer(suggestions, most,
          (Counted){(uint32_t)found.items[start].key, (uint32_t)(run * found.items[start].value)});
  }
  free(found.items);
}

static bool has_all_words(Searcher *searcher, Text words, Scope scope, Text name) {
  Matchers found = phrases_find(&searcher->plan.phrases, &searcher->plan.marks, &words, scope);
  EACH (clause, searcher->plan.clauses) {
    bool holds = clause->filter || clause->negated;
    for (size_t i = 0; i < clause->count && !holds; i++) {
      const Atom *atom = &searcher->plan.atoms.items[clause->first + i];
      holds = atom->kind == ATOM_WORDS
                  ? atom->scope & scope && found & atom_bit(atom) &&
                        (!atom->number.size || text_equal(atom->number, name_number(name)))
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
    if (clause->filter || clause->negated || plan->atoms.items[clause->first].kind != ATOM_WORDS)
      return false;
  return true;
}

static void offer_if_it_has_the_words(Searcher *searcher, bool people, size_t most, Counted value,
                                      Suggestions *suggestions) {
  Text name = list_key(suggestions->names, value.id);
  if (name.size && has_all_words(searcher,
                                 people ? person_words(searcher->index, value.id)
                                        : list_payload(&searcher->index->venues, value.id),
                                 people ? SCOPE_NAME : SCOPE_VENUE, name))
    offer(suggestions, most, value);
}

static void prefetch_names(const List *names, uint32_t soon, uint32_t later) {
  Text entry = list_at(names, soon);
  prefetch(entry.data);
  prefetch(text_end(entry));
  prefetch(&names->ends[MIN(later, names->count - 1)]);
}

// False if too few of them have the words.
static bool suggest_prolific(Searcher *searcher, size_t most, Suggestions *suggestions) {
  EACH (name, searcher->index->prolific) {
    if (name->count < suggestions->top.items[most - 1].count)
      break;
    if (searcher->index->prolific.items + searcher->index->prolific.count - name > ENDS_AHEAD)
      prefetch_names(suggestions->names, name[NAMES_AHEAD].id, name[ENDS_AHEAD].id);
    offer_if_it_has_the_words(searcher, true, most, *name, suggestions);
  }
  if (suggestions->total >= most)
    return true;
  memset(suggestions->top.items, 0, most * sizeof *suggestions->top.items);
  suggestions->total = 0;
  return false;
}

// Lists the words of which a name that satisfies the clause has one, unless it is an odd name.
static bool list_name_words(const Searcher *searcher, const Clause *clause, Ids *words) {
  const Index *index = searcher->index;
  const Atom *first = &searcher->plan.atoms.items[clause->first];
  if (clause->filter || clause->negated)
    return false;
  words->count = 0;
  for (const Atom *atom = first; atom < first + clause->count; atom++) {
    if (atom->kind != ATOM_WORDS)
      return false;
    if (!(atom->scope & SCOPE_NAME) || atom->skips_names)
      continue;
    const Matcher *matcher = &searcher->plan.matchers.items[atom->rarest];
    EACH (word, matcher->words)
      if (index_word_count(index, *word).is_a_name)
        PUSH(*words, *word);
    for (uint32_t position = matcher->range.start; position < matcher->range.end; position++)
      if (index_word_count(index, lexicon_word_at(index, position)).is_a_name)
        PUSH(*words, lexicon_word_at(index, position));
  }
  return true;
}

// The matches that can have a name with all the words: few of those for "appr" have an Apprich.
static const DocSet *docs_with_such_names(Searcher *searcher) {
  const DocSet *matches = &searcher->sets[SET_MATCHES], *fewest = matches;
  Ids words = {0};
  EACH (clause, searcher->plan.clauses) {
    if (!list_name_words(searcher, clause, &words) ||
        words.count * COST_LIST > fewest->count * COST_NAME_CHECK)
      continue;
    DocSet *docs = searcher_empty_set(searcher, SET_CLAUSE);
    doc_set_add_common(docs, fewest, searcher->index->odd_names);
    Error ignored; // The larger set does too.
    if (postings_add_words(&searcher->postings, &words, fewest, docs, &ignored))
      fewest = searcher_settle_set(searcher, SET_CLAUSE, SET_ATOM);
  }
  free(words.items);
  return fewest;
}

static void suggest_counted(Searcher *searcher, bool people, size_t most, bool needs_total,
                            Suggestions *suggestions) {
  const Index *index = searcher->index;
  // The shortcuts take longer than counting a few matches does.
  bool is_broad =
      has_only_words(&searcher->plan) && searcher_total(searcher) > index->prolific.count;
  if (is_broad && people && most && !needs_total && suggest_prolific(searcher, most, suggestions))
    return;
  if (is_broad && !people)
    tally_all_volumes(&searcher->tally);
  else
    tally_count(&searcher->tally,
                people ? docs_with_such_names(searcher) : &searcher->sets[SET_MATCHES], people);
  const Counter *counter = people ? &searcher->tally.people : &searcher->tally.venues;

  for (size_t i = 0; i < counter->seen_count; i++) {
    if (i + ENDS_AHEAD < counter->seen_count)
      prefetch_names(suggestions->names, counter->seen[i + NAMES_AHEAD],
                     counter->seen[i + ENDS_AHEAD]);
    Counted value = {counter->seen[i], counter->counts[counter->seen[i]]};
    if (needs_total || (most && value.count >= suggestions->top.items[most - 1].count))
      offer_if_it_has_the_words(searcher, people, most, value, suggestions);
  }
}

Suggestions suggest(Searcher *searcher, SuggestKind kind, size_t most, bool needs_total) {
  const Index *index = searcher->index;
  Suggestions suggestions = {.top = {NEW(Counted, most), 0, most},
                             .names = kind == SUGGEST_WORDS     ? &index->words
                                      : kind == SUGGEST_AUTHORS ? &index->people
                                                                : &index->venues};
  if (kind == SUGGEST_WORDS)
    suggest_words(searcher, most, &suggestions);
  else
    suggest_counted(searcher, kind == SUGGEST_AUTHORS, most, needs_total, &suggestions);
  suggestions.top.count = MIN(most, suggestions.total);
  return suggestions;
}

const Volume *suggest_volume_of_venue(const Searcher *searcher, uint32_t venue) {
  const Counter *volumes = &searcher->tally.volumes;
  uint32_t best = NO_ID;
  for (size_t i = 0; i < volumes->seen_count; i++)
    if (searcher->index->volumes.items[volumes->seen[i]].venue == venue &&
        (best == NO_ID || volumes->counts[volumes->seen[i]] > volumes->counts[best]))
      best = volumes->seen[i];
  return &searcher->index->volumes.items[best == NO_ID ? 0 : best];
}
