// The fields of an entry that a record is made from, with those that it inherits. No other field is
// ever read, so `file`, `annote`, `comment` and a reference manager's own stay private.
#pragma once

#include "indexer/read/bibtex/entry_record.h"

typedef enum {
  // An entry has these from its crossref too.
  BIB_EDITOR,
  BIB_BOOKTITLE,
  BIB_BOOKSUBTITLE,
  BIB_JOURNAL,
  BIB_JOURNALTITLE,
  BIB_EVENTTITLE,
  BIB_YEAR,
  BIB_MONTH,
  BIB_DATE,
  BIB_VOLUME,
  BIB_NUMBER,
  BIB_ISSUE,
  BIB_SERIES,
  BIB_MAINTITLE,
  BIB_PUBLISHER,
  BIB_ORGANIZATION,
  BIB_INSTITUTION,
  BIB_SCHOOL,
  BIB_ISBN,
  // A book or a part of one has these from its crossref too.
  BIB_AUTHOR,
  BIB_TITLE,
  BIB_SUBTITLE,
  // These describe one work only.
  BIB_PAGES,
  BIB_DOI,
  BIB_URL,
  BIB_EE,
  BIB_ABSTRACT,
  BIB_KEYWORDS,
  BIB_KEYWORD,
  BIB_TYPE,
  BIB_HOWPUBLISHED,
  BIB_EPRINT,
  BIB_EPRINTTYPE,
  BIB_ARCHIVEPREFIX,
  BIB_BIBURL,
  BIB_CROSSREF,
  BIB_XDATA,
  BIB_NAME_COUNT,
} BibName;

typedef struct {
  // As TeX. A repeated field has its first value; but keywords, DOIs and URLs have all, with
  // VALUE_SEPARATOR between them.
  Text values[BIB_NAME_COUNT];
  BibRemarks remarks;
} BibFields;

#define VALUE_SEPARATOR '\xFF' // UTF-8 lacks it.

void bib_collect_fields(const BibLibrary *library, const BibEntry *entry, BibPlace place,
                        BibFields *fields, Arena *arena);
// A value as text. Publishers' exports have HTML within the TeX, which goes too.
Text bib_text(Record *record, Text tex);
