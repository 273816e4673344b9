#include "indexer/write/search_aids.h"

#include "search/match/same_people.h"
#include "search/spell/acronyms.h"
#include "search/spell/other_names.h"
#include "search/spell/stems.h"

bool search_aids_write(Draft *draft, const uint64_t *hidden, const uint64_t *shown, Error *error) {
  const Index *index = &draft->view, *old = draft->old;
  stems_write(index, old, &draft->sections[SECTION_STEMS]);
  other_names_write(index, &draft->sections[SECTION_OTHER_NAMES]);
  same_people_write(index, &draft->sections[SECTION_SAME_PEOPLE]);
  bool written = acronyms_write(index, old ? old->sections[SECTION_ACRONYMS] : NO_TEXT, hidden,
                                shown, &draft->sections[SECTION_ACRONYMS], error);
  draft_refresh(draft);
  return written;
}
