// A BibTeX or biblatex entry as a record.
#pragma once

#include "indexer/format/record.h"
#include "indexer/read/bibtex/library.h"

// What an entry says that a record has no room for, and what is amiss with it.
typedef struct {
  bool more_authors, more_editors; // The list ends in "and others".
  Text undefined_macro;            // the first, in a field that the record uses
  Text missing_parent;             // the first key of a crossref or xdata that no entry has
  bool too_long;                   // It borrows more than MAX_BORROWED_BYTES.
} BibRemarks;

// False for @xdata and @set, which only serve other entries.
bool bib_is_work(const BibEntry *entry);
// Clears and fills the record, which may lack a title. It borrows from the source and the library.
BibRemarks bib_entry_record(const BibLibrary *library, const BibEntry *entry, BibPlace place,
                            Record *record);
