#include "indexer/write/citations.h"

#include "indexer/base/bitset.h"
#include "indexer/base/figure.h"
#include "indexer/format/store.h"
#include "indexer/read/citation_file.h"
#include "indexer/read/inputs.h"
#include "indexer/text/identifier.h"

typedef struct {
  CitationCount *counts;
  Store *store;
  uint64_t *docs; // Hidden twins get counts too, for when they show again.
  Ids found;
  Arena arena;
  uint64_t rows;
} Counting;

// A record's own source may state a count, which the file had overruled.
static bool forget_earlier_file(const Index *index, Counting *counting, Error *error) {
  bool may_state = index->counts.used_fields >> FIELD_CITATIONS & 1;
  for (uint32_t doc = 0; doc < index->counts.docs; doc++) {
    if (!counting->counts[doc].is_from_file)
      continue;
    const Record *record = may_state ? store_read_stated(counting->store, doc, error) : NULL;
    if (may_state && !record)
      return false;
    counting->counts[doc] = citation_count(record ? record_citations(record) : NO_ID, false);
  }
  return true;
}

// Of two rows for one record, such as for its two DOIs, the higher counts.
static void take_row(void *context, Text identifier, uint32_t count) {
  Counting *counting = context;
  counting->rows++;
  arena_clear(&counting->arena);
  Text doi = doi_parse(identifier, &counting->arena),
       key = dblp_key_in_url(identifier, &counting->arena);
  text_skip(&identifier, TEXT("DBLP:"));
  store_find_all(counting->store, doi.size ? FIELD_DOI : FIELD_KEY,
                 doi.size   ? doi
                 : key.size ? key
                            : identifier,
                 counting->docs, &counting->found);
  EACH (doc, counting->found)
    if (!counting->counts[*doc].is_from_file || counting->counts[*doc].count_plus_one <= count)
      counting->counts[*doc] = citation_count(count, true);
}

static bool finish(Draft *draft, const Counting *counting, const BuildOptions *options,
                   Buffer *notes, Error *error) {
  const Index *index = &draft->view;
  uint64_t given = 0, known = 0;
  for (uint32_t doc = 0; doc < index->counts.docs; doc++) {
    given += counting->counts[doc].is_from_file && bitset_has(index->visible, doc);
    known += counting->counts[doc].count_plus_one > 0;
  }
  const char *name = input_name(options->citations);
  if (!given && !options->force)
    return FAIL(error,
                "%s: no row has the DOI or key of a record of the index, and then a count; to "
                "remove all counts, add --force",
                name);
  buffer_printf(notes, "%s has %s row%s, with counts for %s of the index's records\n", name,
                grouped(counting->rows).string, counting->rows == 1 ? "" : "s",
                grouped(given).string);
  if (!known)
    buffer_free(&draft->sections[SECTION_CITATIONS]);
  draft_refresh(draft);
  return true;
}

bool citations_replace(Draft *draft, const BuildOptions *options, Buffer *notes, Error *error) {
  const Index *index = &draft->view;
  Counting counting = {
      draft_widen(draft, SECTION_CITATIONS, index->counts.docs * sizeof(CitationCount)),
      store_new(index), NEW(uint64_t, index->blocks)};
  bitset_unite(counting.docs, index->stored, index->blocks);
  bitset_unite(counting.docs, index->visible, index->blocks);
  progress_begin(options->progress, STAGE_READING, 0);
  bool replaced =
      forget_earlier_file(index, &counting, error) &&
      citation_file_read(options->citations, options->progress, take_row, &counting, error) &&
      finish(draft, &counting, options, notes, error);
  store_free(counting.store);
  free(counting.docs);
  free(counting.found.items);
  arena_free(&counting.arena);
  return replaced;
}
