// The words of a hit that the last search matches.
#include "indexer/text/tokenizer.h"
#include "search/rank/searcher.h"
#include "search/spell/variants.h"

void search_highlight(Searcher *searcher, Text text, Scope scope, Texts *spans) {
  spans->count = 0;
  Tokenizer words;
  for (tokenizer_start(&words, searcher->plan.matchers.count ? text : NO_TEXT);
       tokenizer_next(&words);) {
    if (!plan_may_match(&searcher->plan, words.form))
      continue;
    uint32_t word = variants_exact(searcher->index, words.form, &searcher->plan.arena);
    if (word < searcher->index->words.count &&
        marks_of(&searcher->plan.marks, word, scope)->shown & scope)
      PUSH(*spans, words.span);
  }
}
