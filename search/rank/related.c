#include "search/rank/related.h"

#include "indexer/text/stop_words.h"
#include "search/rank/candidates.h"
#include "search/rank/places.h"
#include "search/rank/question.h"
#include "search/rank/top.h"

// In a smaller index, a reader expects few hits.
enum { MIN_RECORDS = 1000, MIN_TOPIC_WORDS = 3 };

static bool is_topic(const Matches *matches) {
  const Query *query = &matches->query;
  size_t words = 0;
  EACH (item, query->items) {
    if (item->kind != ITEM_WORDS || item->word_count != 1)
      continue;
    const QueryWord *word = &query->words.items[item->first_word];
    if (word->prefix || word->exact || item->alternative)
      return false;
    words += !item->negated && item->scope == SCOPE_ANY && !is_stop_word(word->form);
  }
  return query->is_loose && words >= MIN_TOPIC_WORDS && !matches->plan->ranking.usually_in_names;
}

// Someone who types words of a title wants that record.
static bool has_words_in_title(Plan *plan, uint32_t doc) {
  MarkReader reader = mark_reader(plan);
  Text title = index_row(plan->index, doc).words;
  return find_units(&reader, &title, SCOPE_TITLE, plan->ranking.all).found == plan->ranking.all;
}

bool wants_related(const Matches *matches) {
  const Index *index = matches->resources->index;
  if (matches->docs->count >= FIRST_PAGE || matches->whole_titles.count ||
      index->counts.records < MIN_RECORDS)
    return false;
  EACH_DOC (doc, matches->docs)
    if (!index->traits[doc].has_text || has_words_in_title(matches->plan, doc))
      return false;
  return matches->docs->count && is_topic(matches);
}

static bool list_after_matches(Matches *matches, const Pairs *answers, Hits *hits) {
  if (!top_select(matches, SORT_RELEVANCE, matches->docs->count, hits))
    return false;
  EACH (answer, *answers) {
    Hit hit = ranked_hit(*answer);
    if (hits->count == MAX_PARTIAL_HITS || doc_set_has(matches->docs, hit.doc))
      continue;
    doc_set_add(matches->docs, hit.doc);
    matches->docs->count++;
    PUSH(*hits, (Hit){hit.doc, MIN(hit.score, LAST(*hits).score)});
  }
  return true;
}

bool add_related(Matches *matches, const DocSet *allowed, Hits *hits) {
  Resources *resources = matches->resources;
  Plan *clue_plan = plan_take(resources), *plan = plan_take(resources);
  Clues *clues = NEW(Clues, 1);
  Pairs answers = {0};
  clues_compile(&matches->query, clue_plan, clues);
  bool good = answer_question(resources, clues, clue_plan, allowed, plan, &answers);
  if (good && share_with_text(resources->index, &answers) > 0.5F)
    good = list_after_matches(matches, &answers, hits);
  free(answers.items);
  free(clues);
  plan_return(resources, plan);
  plan_return(resources, clue_plan);
  return good;
}
