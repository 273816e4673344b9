// The next index while it is made: empty or a copy of the old one, with records appended. The
// frames stay in a scratch file; the other sections are in memory.
#pragma once

#include "indexer/base/spill.h"
#include "indexer/format/index.h"

typedef struct {
  const Index *old; // the index that is appended to, or NULL
  Index view;       // See draft_refresh.
  Buffer sections[SECTION_COUNT];
  Catalog people, labels, venues, words;
  Catalog volumes; // finds the entries of SECTION_VOLUMES
  Spill frames;
  Text mapped_frames;
  IdEntries by_key, by_doi, by_title, by_person_id; // of what was appended
} Draft;

// The draft must be freed even if this fails.
bool draft_start(Draft *draft, const Index *old, const char *scratch_directory, unsigned workers,
                 Error *error);
// Ends the appending: maps the frames, and frees what only appending needs.
bool draft_seal(Draft *draft, Error *error);
// Points the view at the sections as they are now.
void draft_refresh(Draft *draft);
void draft_free(Draft *draft);

static inline uint32_t draft_first_new_doc(const Draft *draft) {
  return draft->old ? draft->old->counts.docs : 0;
}

// Fills a section up to `size` bytes with zeros, and refreshes the view.
void *draft_widen(Draft *draft, Section section, size_t size);
