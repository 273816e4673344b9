// Records as BibTeX, laid out like dblp's.
#pragma once

#include "indexer/format/record.h"

// dblp's three styles.
typedef enum { BIBTEX_CONDENSED, BIBTEX_STANDARD, BIBTEX_CROSSREF } BibtexStyle;

// Whether the entry is fuller with the record that its part_of names.
bool bibtex_draws_on_volume(const Record *record);
// That `volume`, which may be NULL, gives the book's title, editors, series and publisher.
void bibtex_write(const Record *record, const Record *volume, BibtexStyle style, Buffer *out);
// The source's own citation key; else "DBLP:" and the key, or the key. A hash stands in place of
// whatever LaTeX would trip over.
void bibtex_citation_key(const Record *record, Buffer *out);
