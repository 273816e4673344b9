#include "search/rank/related.h"

#include "indexer/text/stop_words.h"
#include "search/rank/candidates.h"
#include "search/rank/places.h"
#include "search/rank/question.h"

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

bool wants_related(const Matches *matches) {
  const Index *index = matches->resources->index;
  if (matches->docs->count >= FIRST_PAGE || matches->whole_titles.count ||
      index->counts.records < MIN_RECORDS)
    return false;
  EACH_DOC (doc, matches->docs)
    if (index->traits[doc].has_text)
      return is_topic(matches);
  return false;
}

bool add_related(Matches *matches, const DocSet *allowed) {
  Resources *resources = matches->resources;
  Plan *clue_plan = plan_take(resources), *plan = plan_take(resources);
  Clues *clues = NEW(Clues, 1);
  Pairs answers = {0};
  clues_compile(&matches->query, clue_plan, clues);
  bool good = answer_question(resources, clues, clue_plan, allowed, plan, &answers);
  if (good && share_with_text(resources->index, &answers) > 0.5F)
    EACH (answer, answers)
      if (!doc_set_has(matches->docs, ranked_doc(*answer))) {
        doc_set_add(matches->docs, ranked_doc(*answer));
        matches->docs->count++;
        PUSH(matches->related, ranked_hit(*answer));
      }
  free(answers.items);
  free(clues);
  plan_return(resources, plan);
  plan_return(resources, clue_plan);
  return good;
}
