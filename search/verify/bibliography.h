// Files of any format to references.
#pragma once

#include "indexer/read/bibtex/library.h"
#include "search/verify/reference.h"
#include "search/verify/verify.h"

typedef enum {
  SYNTAX_BIBTEX,
  SYNTAX_CSL,
  SYNTAX_BBL,
  SYNTAX_LIST,
  SYNTAX_COUNT
} BibliographySyntax;

typedef struct {
  VerifyFile file;
  BibliographySyntax syntax;
} BibliographyFile;

// Start with a zeroed one.
typedef struct {
  VECTOR(BibliographyFile) files;
  References references; // of all files, in order
  size_t room;           // the bytes that macros and crossref, or mending, may make of the files
  Arena arena;
} Bibliography;

// False if a file cannot be read, or if none has a reference.
bool bibliography_read(Bibliography *bibliography, const VerifyRequest *request, Error *error);
void bibliography_free(Bibliography *bibliography);
