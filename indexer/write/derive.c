#include "indexer/write/derive.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/base/threshold.h"
#include "indexer/format/lexicon.h"
#include "indexer/format/word_counts.h"
#include "indexer/write/search_aids.h"
#include "indexer/write/shortcuts.h"
#include "indexer/write/summaries.h"
#include "search/spell/name_words.h"
#include "search/spell/stems.h"

#include <time.h>

// Longer prefixes cost more tails, which pays once the tails are long.
enum { DOCS_FOR_LONGER_PREFIXES = 200000 };

// Adds what was appended to the draft's table, or at first to the old index's.
static void write_id_table(Draft *draft, Section section) {
  IdEntries *added = &draft->unlisted[section - SECTION_BY_KEY];
  Buffer *own = &draft->sections[section], table = {0};
  if (own->count && !added->count)
    return;
  IdTable old =
      id_table_view(own->count || !draft->old ? buffer_text(own) : draft->old->sections[section]);
  id_table_write(&old, added, &table);
  buffer_free(own);
  *own = table;
  free(added->items);
  *added = (IdEntries){0};
}

static bool write_nth_table(Task *task) {
  write_id_table(task->shared, SECTION_BY_KEY + (Section)task->number);
  return true;
}

void derive_id_tables(Draft *draft, unsigned workers) {
  parallel_run(ID_TABLES, workers, write_nth_table, draft, NULL);
  draft_refresh(draft);
}

// The docs that began to be visible, or with a negative step ceased to. The caller frees them.
static uint64_t *changed_docs(const Draft *draft, int step) {
  const Index *index = &draft->view;
  uint64_t *changed = NEW(uint64_t, index->blocks);
  for (size_t i = 0; i < index->blocks; i++) {
    uint64_t was = draft->old && i < draft->old->blocks ? draft->old->visible[i] : 0;
    changed[i] = step < 0 ? was & ~index->visible[i] : index->visible[i] & ~was;
  }
  return changed;
}

// Adds `step` to the counts of each word of these docs, once a doc.
static void count_words(const Draft *draft, const uint64_t *docs, int step, WordCount *counts) {
  const Index *index = &draft->view;
  word_counts_add(index, docs, step, !draft->old, counts);
  // Someone is called "For", but that is no reason to read all names for it.
  for (uint32_t word = 0; !draft->old && word < index->words.count; word++)
    counts[word].is_a_name &= (int64_t)counts[word].title_lead * 3 < counts[word].anywhere;
}

// Counts are of visible records, so that ranking does not depend on an index's history.
static void recount(Draft *draft, const uint64_t *changed, int step) {
  const Index *index = &draft->view;
  WordCount *words = draft_widen(draft, SECTION_WORD_COUNTS, index->words.count * sizeof *words);
  uint32_t *volumes =
      draft_widen(draft, SECTION_VOLUME_COUNTS, index->volumes.count * sizeof *volumes);
  count_words(draft, changed, step, words);
  EACH_BIT (doc, changed, index->counts.docs)
    volumes[index_volume_id(index, doc)] += (uint32_t)step;
}

void derive_counts(Draft *draft) {
  Counts *counts = &draft->view.counts;
  if (!draft->old) {
    counts->docs_at_build = counts->docs;
    counts->tail_prefix_bytes = counts->docs > threshold(DOCS_FOR_LONGER_PREFIXES) ? 4 : 3;
  }
  counts->updated = (uint64_t)time(NULL);
  buffer_add(&draft->sections[SECTION_COUNTS], BYTES_OF(*counts));
  draft_refresh(draft);
}

bool derive_sections(Draft *draft, unsigned workers, Error *error) {
  uint64_t *hidden = changed_docs(draft, -1), *shown = changed_docs(draft, 1);
  recount(draft, hidden, -1);
  recount(draft, shown, 1);
  lexicon_write_keys(&draft->view.words, draft->old, &draft->sections[SECTION_KEYS],
                     &draft->sections[SECTION_KEY_SLOTS]);
  name_words_write(&draft->view, draft->old, &draft->sections[SECTION_NAME_WORDS]);
  draft_refresh(draft);
  stems_write(&draft->view, draft->old, &draft->sections[SECTION_STEMS]);
  draft_refresh(draft);
  shortcuts_write(draft);
  if (draft->old)
    index_release_pages(draft->old);
  bool summarized = search_aids_write(draft, hidden, shown, error) &&
                    summaries_write(draft, hidden, shown, workers, error);
  free(hidden);
  free(shown);
  return summarized;
}
