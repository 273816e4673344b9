#include "indexer/write/summaries.h"

#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "search/match/prolific.h"

// Each has counters as large as the table of people.
enum { MAX_WORKERS = 4 };
// Smaller sets are counted quickly enough to need no summary.
enum { SUMMARY_SHARE = 7, MIN_SUMMARY_DOCS = 2000, ALWAYS_SUMMARIZED_DOCS = 270000 };

typedef struct {
  Draft *draft;
  DocSet visible, hidden, shown; // views
  Tally tallies[MAX_WORKERS];
  Summary *summaries; // for all docs, then for each dense set
} Summarizing;

// Returns how many docs of the set are in `docs` too, and leaves them in `out`.
static size_t restrict_to(const Index *index, const Summary *summary, const DocSet *docs,
                          DocSet *out) {
  doc_set_clear(out);
  doc_set_add_common(out, docs, summary->set == NO_ID ? docs->bits : summary_docs(index, summary));
  return doc_set_count(out);
}

// The values that are not listed can gain no more than the one of them that gains most.
static void adjust_values(Counted *listed, uint32_t *most_of_others, Counter *changes, int step) {
  for (Counted *value = listed; value < listed + SUMMARY_VALUES; value++)
    if (value->count) {
      value->count += changes->counts[value->id] * (uint32_t)step;
      changes->counts[value->id] = 0;
    }
  uint32_t most_gained = 0;
  for (size_t i = 0; step > 0 && i < changes->seen_count; i++)
    most_gained = MAX(most_gained, changes->counts[changes->seen[i]]);
  *most_of_others += most_gained;
}

static bool still_decides(const Counted *listed, uint32_t most_of_others) {
  size_t clear_leaders = 0;
  for (size_t i = 0; i < SUMMARY_VALUES; i++)
    clear_leaders += listed[i].count > most_of_others + most_of_others / 4;
  return clear_leaders >= FACET_VALUES || !most_of_others;
}

// False if there is no old summary, or it no longer tells the commonest values.
static bool adjust_old(const Summarizing *summarizing, Tally *tally, DocSet *docs,
                       Summary *summary) {
  const Index *old = summarizing->draft->old;
  size_t at = 0;
  while (old && at < old->summaries.count && old->summaries.items[at].set != summary->set)
    at++;
  if (!old || at == old->summaries.count)
    return false;
  Facets *facets = &summary->facets;
  *facets = old->summaries.items[at].facets;
  for (int step = -1; step <= 1; step += 2) {
    if (!restrict_to(tally->index, summary, step < 0 ? &summarizing->hidden : &summarizing->shown,
                     docs))
      continue;
    tally_count(tally, docs, true);
    tally_add_types_and_years(tally, step, facets);
    adjust_values(facets->authors, &facets->most_of_other_authors, &tally->people, step);
    adjust_values(facets->venues, &facets->most_of_other_venues, &tally->venues, step);
  }
  return still_decides(facets->authors, facets->most_of_other_authors) &&
         still_decides(facets->venues, facets->most_of_other_venues);
}

static bool summarize(Task *task) {
  Summarizing *summarizing = task->shared;
  const Index *index = &summarizing->draft->view;
  Summary *summary = &summarizing->summaries[task->number];
  Tally *tally = &summarizing->tallies[task->worker];
  DocSet docs = doc_set_new(index->counts.docs);
  tally->index = index;
  summary->set = (uint32_t)task->number - 1;
  size_t count = restrict_to(index, summary, &summarizing->visible, &docs);
  if (count >= MIN(MAX(index->counts.docs / SUMMARY_SHARE, MIN_SUMMARY_DOCS),
                   threshold(ALWAYS_SUMMARIZED_DOCS)))
    summary->docs = (uint32_t)count;
  if (summary->docs && !adjust_old(summarizing, tally, &docs, summary)) {
    restrict_to(index, summary, &summarizing->visible, &docs);
    tally_summarize(tally, &docs, true, SUMMARY_VALUES, &summary->facets);
  }
  if (summary->set == NO_ID)
    prolific_write(tally, &summarizing->visible, &summarizing->draft->sections[SECTION_PROLIFIC],
                   &summarizing->draft->sections[SECTION_PROLIFIC_CHAINS]);
  doc_set_free(&docs);
  return true;
}

bool summaries_write(Draft *draft, const uint64_t *hidden, const uint64_t *shown, unsigned workers,
                     Error *error) {
  size_t sets = draft->view.dense_names.count + 1;
  uint32_t docs = draft->view.counts.docs;
  Summarizing summarizing = {draft, doc_set_view(draft->view.visible, docs, 0),
                             doc_set_view(hidden, docs, 0), doc_set_view(shown, docs, 0),
                             .summaries = NEW(Summary, sets)};
  bool counted = parallel_run(sets, MIN(workers, MAX_WORKERS), summarize, &summarizing, error);
  for (size_t set = 0; set < sets; set++)
    if (summarizing.summaries[set].docs)
      buffer_add(&draft->sections[SECTION_SUMMARIES], BYTES_OF(summarizing.summaries[set]));
  for (size_t i = 0; i < MAX_WORKERS; i++)
    tally_free(&summarizing.tallies[i]);
  free(summarizing.summaries);
  free(summarizing.visible.used);
  free(summarizing.hidden.used);
  free(summarizing.shown.used);
  draft_refresh(draft);
  return counted;
}
