#include "indexer/write/search_aids.h"

#include "indexer/base/bitset.h"
#include "search/match/same_people.h"
#include "search/match/word_pairs.h"
#include "search/spell/acronyms.h"
#include "search/spell/other_names.h"

// Appending has counted the title of each new publication, so only the exceptions are read.
static bool write_acronyms(Draft *draft, const uint64_t *hidden, const uint64_t *shown,
                           Error *error) {
  const Index *index = &draft->view;
  uint64_t *gone = NEW(uint64_t, index->blocks), *back = NEW(uint64_t, index->blocks);
  bitset_unite(gone, hidden, index->blocks);
  bitset_unite(back, shown, index->blocks);
  for (uint32_t doc = draft_first_new_doc(draft); doc < index->counts.docs; doc++) {
    bitset_remove(back, doc);
    if (!bitset_has(index->visible, doc) && !index_volume(index, doc)->is_profile)
      bitset_add(gone, doc);
  }
  bool read = acronym_counts_read(&draft->acronyms, index, gone, -1, error) &&
              acronym_counts_read(&draft->acronyms, index, back, 1, error);
  acronyms_write(draft->old ? draft->old->sections[SECTION_ACRONYMS] : NO_TEXT, &draft->acronyms,
                 &draft->sections[SECTION_ACRONYMS]);
  acronyms_write_lines(buffer_text(&draft->sections[SECTION_ACRONYMS]),
                       &draft->sections[SECTION_ACRONYM_LINES]);
  acronym_counts_free(&draft->acronyms);
  free(gone);
  free(back);
  return read;
}

bool search_aids_write(Draft *draft, const uint64_t *hidden, const uint64_t *shown, Error *error) {
  const Index *index = &draft->view;
  word_pairs_write(index, draft->old, &draft->sections[SECTION_WORD_PAIRS]);
  other_names_write(index, &draft->sections[SECTION_OTHER_NAMES]);
  same_people_write(index, &draft->sections[SECTION_SAME_PEOPLE]);
  bool written = write_acronyms(draft, hidden, shown, error);
  draft_refresh(draft);
  return written;
}
