// The words of a hit that a search matches.
#include "indexer/text/tokenizer.h"
#include "search/match/matches.h"
#include "search/spell/variants.h"

void matches_highlight(Matches *matches, Text text, Scope scope, Texts *spans) {
  Plan *plan = matches->plan;
  spans->count = 0;
  Tokenizer words;
  for (tokenizer_start(&words, plan->matchers.count ? text : NO_TEXT); tokenizer_next(&words);) {
    if (!plan_may_match(plan, words.form))
      continue;
    uint32_t word = variants_exact(plan->index, words.form, &plan->arena);
    if (word < plan->index->words.count && marks_of(&plan->marks, word, scope)->shown & scope)
      PUSH(*spans, words.span);
  }
}
