// The next index while it is made: empty or a copy of the old one, with records appended. The
// frames stay in the old index and in a scratch file; the other sections are in memory.
#pragma once

#include "indexer/base/spill.h"
#include "indexer/format/index.h"
#include "indexer/write/doc_origins.h"
#include "indexer/write/word_targets.h"
#include "search/spell/acronyms.h"

// A volume with its labels, by which an equal one is found.
typedef struct {
  Volume volume;
  uint32_t labels[COUNT(volume_fields)];
} LabelledVolume;

// The tables from hashes to docs or people are the sections from SECTION_BY_KEY on.
enum { ID_TABLES = SECTION_BY_PERSON_ID + 1 - SECTION_BY_KEY };

typedef struct {
  const Index *old; // the index that is appended to, or NULL
  Index view;       // See draft_refresh.
  Buffer sections[SECTION_COUNT];
  Catalog people, labels, venues, words;
  Catalog volumes; // of LabelledVolume
  ListEnds frame_ends, row_ends, gap_ends;
  GrowingLists gaps; // Only saving joins them, so the view has no bytes of SECTION_GAPS.
  Spill frames;
  Text mapped_frames;
  IdEntries unlisted[ID_TABLES]; // what was appended since the tables were last written
  Ids origins;                   // of each doc
  AcronymCounts acronyms;        // in the titles of the appended publications
} Draft;

// The draft must be freed even if this fails.
bool draft_start(Draft *draft, const Index *old, const char *scratch_directory, unsigned workers,
                 Error *error);
// Makes the frames that were written readable, and refreshes the view.
bool draft_map_frames(Draft *draft, Error *error);
// Frees what only appending needs.
void draft_seal(Draft *draft);
// Points the view at the sections as they are now.
void draft_refresh(Draft *draft);
// Says that a section of the old index is no longer needed. The new file's cache then reuses its
// pages, rather than push other files out or touch unused memory, which is slow in a virtual
// machine.
void draft_uncache_old(const Draft *draft, Section section);
void draft_free(Draft *draft);

static inline uint32_t draft_first_new_doc(const Draft *draft) {
  return draft->old ? draft->old->counts.docs : 0;
}

static inline void draft_list_id(Draft *draft, Section table, uint64_t hash, uint32_t id) {
  PUSH(draft->unlisted[table - SECTION_BY_KEY], (IdEntry){(uint32_t)hash, id});
}

// Fills a section up to `size` bytes with zeros, and refreshes the view.
void *draft_widen(Draft *draft, Section section, size_t size);
