#include "search/other_versions.h"

#include "indexer/format/lexicon.h"
#include "indexer/format/person.h"
#include "search/handles.h"
#include "search/rank/versions.h"

enum { WORDS_SOUGHT = 6, MOST_IN_A_LABEL = 2, MOST_PEOPLE_COMPARED = 20 };

// Finds the titles that start alike, and some more. Returns the count of words in it.
static size_t write_title_start(const Index *index, uint32_t doc, Buffer *query) {
  Text words = index_row(index, doc).words;
  size_t count = 0;
  for (uint32_t word; count < WORDS_SOUGHT && (word = take_word(&words)) != NO_ID; count++)
    buffer_printf(query, "%s%.*s", count ? " " : "title:\"", TEXT_ARGS(lexicon_form(index, word)));
  buffer_add(query, count ? TEXT("\"") : NO_TEXT);
  return count;
}

static size_t count_shared_people(const Index *index, Text people, Text others) {
  size_t shared = 0;
  while (people.size) {
    uint32_t surname = take_surname(index, &people);
    bool found = false;
    for (Text rest = others; rest.size && !found;)
      found = take_surname(index, &rest) == surname;
    shared += found;
  }
  return shared;
}

// What one venue prints twice under a title is a column or a series. And a title such as "Preface"
// says so little that it takes the same several people.
static bool is_version(const Index *index, uint32_t doc, uint32_t other, size_t title_words) {
  size_t most = MOST_PEOPLE_COMPARED * sizeof(uint32_t);
  Text people = text_head(index_row(index, doc).people, most),
       others = text_head(index_row(index, other).people, most);
  uint32_t venue = index_volume(index, doc)->venue;
  bool same_venue =
      venue == index_volume(index, other)->venue && list_key(&index->venues, venue).size;
  if (other == doc || same_venue || work_hash(index, doc) != work_hash(index, other))
    return false;
  size_t shared = count_shared_people(index, people, others),
         larger = MAX(people.size, others.size) / sizeof(uint32_t),
         smaller = MIN(people.size, others.size) / sizeof(uint32_t);
  return title_words <= MOST_IN_A_LABEL ? shared > 1 && shared == larger
                                        : shared && 2 * shared >= smaller;
}

bool other_versions_find(Searcher *searcher, uint32_t doc, const Texts *filters, Hits *versions,
                         Error *error) {
  const Index *index = searcher_resources(searcher, error)->index;
  Buffer query = {0};
  size_t title_words = write_title_start(index, doc, &query);
  SearchRequest request = {buffer_text(&query), *filters,
                           .limit = SIZE_MAX,   .sort = SORT_OLDEST,
                           .needs_query = true, .literal = true};
  SearchReply reply;
  bool good = search(searcher, &request, &reply, error);
  EACH (hit, reply.hits)
    if (good && is_version(index, doc, hit->doc, title_words))
      PUSH(*versions, *hit);
  search_reply_free(&reply);
  buffer_free(&query);
  return good;
}
