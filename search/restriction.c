#include "search/restriction.h"

#include "indexer/base/threshold.h"
#include "indexer/format/word_counts.h"
#include "search/handles.h"
#include "search/match/filters.h"
#include "search/match/same_people.h"
#include "search/spell/acronyms.h"
#include "search/spell/stems.h"

// Counts the docs that stay, or subtracts the others if they are fewer.
static bool recount(const Index *whole, const DocSet *docs, Restriction *made, Error *error) {
  bool subtracts = docs->count > whole->counts.records / 2;
  for (uint32_t word = 0; word < whole->words.count; word++)
    made->word_counts[word] = subtracts
                                  ? whole->word_counts[word]
                                  : (WordCount){.is_a_name = whole->word_counts[word].is_a_name};
  uint64_t *counted = NEW(uint64_t, whole->blocks);
  for (size_t i = 0; i < whole->blocks; i++)
    counted[i] = subtracts ? whole->visible[i] & ~docs->bits[i] : docs->bits[i];
  word_counts_add(whole, counted, subtracts ? -1 : 1, false, made->word_counts);
  AcronymCounts acronyms = {0};
  bool good = acronym_counts_read(&acronyms, whole, counted, subtracts ? -1 : 1, error);
  acronyms_write(subtracts ? whole->sections[SECTION_ACRONYMS] : NO_TEXT, &acronyms,
                 &made->acronyms);
  acronym_counts_free(&acronyms);
  free(counted);
  EACH_DOC (doc, docs)
    made->volume_counts[index_volume_id(whole, doc)]++;
  return good;
}

// The whole index's summaries, of those sets that are still large.
static void summarize(const Index *whole, const DocSet *docs, Restriction *made) {
  enum { MIN_SUMMARY_DOCS = 20000 };
  Tally tally = {.index = &made->view};
  DocSet common = doc_set_new(docs->end);
  EACH (old, whole->summaries) {
    doc_set_clear(&common);
    doc_set_add_common(&common, docs, summary_docs(whole, old));
    if (doc_set_count(&common) < threshold(MIN_SUMMARY_DOCS))
      continue;
    PUSH(made->summaries, (Summary){old->set, (uint32_t)common.count});
    tally_summarize(&tally, &common, true, SUMMARY_VALUES, &LAST(made->summaries).facets);
  }
  doc_set_free(&common);
  tally_free(&tally);
}

static Restriction *restriction_new(const Index *whole, const DocSet *docs, Error *error) {
  Restriction *made = NEW(Restriction, 1);
  *made = (Restriction){*whole, NEW(uint64_t, whole->blocks), NEW(WordCount, whole->words.count),
                        NEW(uint32_t, whole->volumes.count)};
  bitset_unite(made->visible, docs->bits, whole->blocks);
  if (!recount(whole, docs, made, error)) {
    restriction_free(made);
    return NULL;
  }
  Index *view = &made->view;
  view->counts.records = (uint32_t)docs->count;
  view->visible = made->visible;
  view->word_counts = made->word_counts;
  view->volume_counts = made->volume_counts;
  view->sections[SECTION_ACRONYMS] = buffer_text(&made->acronyms);
  acronyms_write_lines(buffer_text(&made->acronyms), &made->acronym_lines);
  view->sections[SECTION_ACRONYM_LINES] = buffer_text(&made->acronym_lines);
  same_people_write(view, &made->same_people);
  view->sections[SECTION_SAME_PEOPLE] = buffer_text(&made->same_people);
  stems_write(view, whole, &made->stems);
  view->sections[SECTION_STEMS] = buffer_text(&made->stems);
  summarize(whole, docs, made);
  view->summaries.items = made->summaries.items;
  view->summaries.count = made->summaries.count;
  view->prolific.count = 0;
  return made;
}

void restriction_free(Restriction *restriction) {
  if (!restriction)
    return;
  free(restriction->visible);
  free(restriction->word_counts);
  free(restriction->volume_counts);
  buffer_free(&restriction->acronyms);
  buffer_free(&restriction->acronym_lines);
  buffer_free(&restriction->same_people);
  buffer_free(&restriction->stems);
  free(restriction->summaries.items);
  free(restriction);
}

bool pubdex_restrict(Pubdex *pubdex, const Texts *filters, Error *error) {
  if (!filters->count)
    return true;
  Searcher *searcher = searcher_new(pubdex);
  Resources *resources = searcher_resources(searcher, error);
  Filters compiled;
  DocSet *docs = set_copy(resources, &resources->visible);
  bool matched =
      filters_compile(resources, filters, &compiled) && filters_apply(resources, &compiled, &docs);
  Restriction *restriction = matched ? restriction_new(pubdex->whole, docs, error) : NULL;
  set_return(resources, docs);
  filters_free(resources, &compiled);
  searcher_free(searcher);
  if (restriction) {
    restriction_free(pubdex->restriction);
    pubdex->restriction = restriction;
    pubdex->index = &restriction->view;
  }
  return restriction;
}
