#include "search/verify/shortlist.h"

#include "search/match/whole_title.h"
#include "search/rank/nearest.h"
#include "search/verify/allowances.h"
#include "search/verify/versions.h"

// Thousands of records are called "Editorial". Those nearest in time are compared.
enum { MOST_OF_A_TITLE = 40, MOST_NEAREST = 5 };

static Record *read_copy(Shortlist *shortlist, uint32_t doc) {
  const Record *stored = store_read(shortlist->resources->store, doc, shortlist->resources->error);
  if (!stored)
    return NULL;
  Buffer packed = {0};
  Record *record = NEW(Record, 1);
  record_pack(stored, &packed);
  record_unpack(record, arena_copy(shortlist->arena, buffer_text(&packed)));
  buffer_free(&packed);
  return record;
}

static bool add_doc(Shortlist *shortlist, uint32_t doc) {
  EACH (known, shortlist->list)
    if (known->doc == doc)
      return true;
  Record *record = read_copy(shortlist, doc);
  if (!record)
    return false;
  PUSH(shortlist->list,
       (Candidate){doc, record, compare_citation(shortlist->citation, record, shortlist->arena)});
  Candidate *added = &LAST(shortlist->list);
  if (!allow_for_record(shortlist, added))
    return false;
  if (added->comparison.venue == VENUE_OTHER && added->comparison.title.match != TITLE_OTHER &&
      !reconsider_venue(shortlist, added))
    return false;
  added->is_meant = !added->is_doubtful && is_meant(&added->comparison);
  return has_time(shortlist->resources);
}

static bool add_docs(Shortlist *shortlist, const Ids *docs) {
  const Index *index = shortlist->resources->index;
  const Citation *citation = shortlist->citation;
  unsigned year = citation->claim.year;
  Pairs order = {0};
  EACH (doc, *docs) {
    uint64_t years = (uint64_t)abs((int)year - index_volume(index, *doc)->year);
    PUSH(order, (Pair){years << 32 | (uint32_t)index->digests[*doc], *doc});
  }
  pairs_sort(order.items, order.count);
  bool good = true;
  for (size_t i = 0; good && i < MIN(order.count, MOST_OF_A_TITLE); i++)
    good = add_doc(shortlist, (uint32_t)order.items[i].value);
  free(order.items);
  return good;
}

bool shortlist_add_identified(Shortlist *shortlist) {
  const Claim *claim = &shortlist->citation->claim;
  const Field kinds[] = {FIELD_DOI, FIELD_ARXIV, FIELD_KEY};
  const Text values[] = {claim->doi, claim->arxiv, claim->key};
  Resources *resources = shortlist->resources;
  Ids docs = {0};
  bool good = true;
  for (size_t i = 0; i < COUNT(kinds) && good; i++)
    if (values[i].size) {
      store_find_all(resources->store, kinds[i], values[i], resources->index->visible, &docs);
      good = add_docs(shortlist, &docs);
    }
  free(docs.items);
  return good;
}

bool shortlist_add_titled(Shortlist *shortlist, Text title) {
  Ids docs = {0};
  bool good = find_whole_titles(shortlist->resources, &(Query){.text = title}, &docs) &&
              add_docs(shortlist, &docs);
  free(docs.items);
  return good;
}

bool shortlist_add_same_title(Shortlist *shortlist) {
  enum { MOST_PHRASES = 4 };
  const Citation *citation = shortlist->citation;
  if (!citation->is_running)
    return shortlist_add_titled(shortlist, citation->claim.title);
  Cut guess = running_text_guess(&citation->running);
  Words words = citation->running.words;
  size_t starts[2 * MOST_PHRASES], count = 0, first = guess.before.count;
  // The title may also have a phrase or two before the guess, such as "MapReduce:".
  for (size_t earlier = 0; first && earlier < 2;)
    earlier += word_starts_phrase(&words.items[--first]);
  for (size_t i = first; i <= words.count && count < COUNT(starts); i++)
    if (i == first || i == words.count || word_starts_phrase(&words.items[i]))
      starts[count++] = i;
  bool good = true;
  for (size_t from = 0; from < count && starts[from] < words.count - guess.after.count; from++)
    for (size_t to = from + 1; good && to < count; to++)
      if (starts[to] > guess.before.count)
        good = shortlist_add_titled(shortlist,
                                    words_span(words_part(words, starts[from], starts[to])));
  return good;
}

static void add_keys(Words words, size_t *room, Buffer *query) {
  for (size_t i = 0; i < words.count && *room; i++, --*room) {
    buffer_add(query, word_starts_phrase(&words.items[i]) ? TEXT(". ") : TEXT(" "));
    buffer_add(query, words.items[i].span);
  }
}

bool shortlist_add_nearest(Shortlist *shortlist) {
  enum { MOST_WORDS = 60, MOST_NAMES = 5, WORDS_OF_NAMES = 16, WORDS_OF_VENUE = 16 };
  const Citation *citation = shortlist->citation;
  Buffer query = {0};
  size_t room = MOST_WORDS;
  if (citation->is_running) {
    Cut guess = running_text_guess(&citation->running);
    add_keys(guess.before, &(size_t){WORDS_OF_NAMES}, &query);
    add_keys(guess.title, &room, &query);
    if (guess.title.count < LONG_PHRASE) // The guess may be wrong.
      add_keys(guess.after, &(size_t){WORDS_OF_VENUE}, &query);
  } else {
    for (size_t i = 0; i < MIN(citation->names.count, MOST_NAMES); i++) {
      add_keys(citation->names.items[i].plain, &room, &query);
      buffer_add_byte(&query, ',');
    }
    add_keys(citation->title, &room, &query);
  }
  if (citation->claim.year)
    buffer_printf(&query, ". %u", citation->claim.year);
  Hits hits = {0};
  bool good = find_nearest_to_text(shortlist->resources, buffer_text(&query), &hits);
  for (size_t i = 0; good && i < MIN(hits.count, MOST_NEAREST); i++)
    good = add_doc(shortlist, hits.items[i].doc);
  free(hits.items);
  buffer_free(&query);
  return good;
}

const Candidate *shortlist_best(const Shortlist *shortlist, bool *is_tied) {
  const Candidate *best = NULL;
  unsigned least = UINT32_MAX;
  *is_tied = false;
  EACH (candidate, shortlist->list) {
    unsigned distance = distance_of(&candidate->comparison);
    if (candidate->is_meant && distance <= least) {
      *is_tied = distance == least;
      best = *is_tied ? best : candidate;
      least = distance;
    }
  }
  return best;
}

void shortlist_free(Shortlist *shortlist) {
  EACH (candidate, shortlist->list) {
    record_free(candidate->record);
    free(candidate->record);
  }
  free(shortlist->list.items);
}
