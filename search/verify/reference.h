// The entries of a bibliography, whatever its format.
#pragma once

#include "indexer/base/buffer.h"

// What a reference cites. The order matters: kinds up to KIND_PAPER have a venue to check, and
// those from KIND_PROCEEDINGS on are skipped if the index lacks them.
typedef enum {
  KIND_UNSTATED,
  KIND_ARTICLE,  // in a journal
  KIND_PAPER,    // in proceedings or a collection
  KIND_PREPRINT, // at arXiv
  KIND_REPORT,   // a technical report or a manuscript
  KIND_THESIS,
  KIND_BOOK,
  KIND_PROCEEDINGS,
  KIND_UNPUBLISHED, // a web page, software, a standard or the like
} Kind;

// What a reference says. What it does not say is empty.
typedef struct {
  Kind kind;
  Text title, venue, pages, volume, doi, arxiv;
  Text key; // dblp's
  ARRAY(Text) names;
  bool et_al;
  unsigned year;
} Claim;

typedef struct {
  Text id;
  size_t line;
  // A reference is either running text, whose parts show only beside a record, or has fields.
  Text text;
  Claim claim;
  Text problem; // why it could not be read
  Text remark;  // what was amiss in reading it
  size_t file;  // its number in the request
  Text source;  // the bytes of an entry of BibTeX or CSL-JSON
} Reference;

typedef VECTOR(Reference) References;

// A reader stops once it has passed this.
enum { MAX_REFERENCES = 100000 };
