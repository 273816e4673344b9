// Finds the entries of BibTeX or biblatex source. Every Text here is a part of that source, so it
// also tells the place in the bytes.
#pragma once

#include "indexer/base/memory.h"

enum { MAX_ENTRY_BYTES = 4 << 20 };

typedef struct {
  Text name;
  Text source; // the value as written, with its delimiters and any #
} BibField;

typedef enum {
  BIB_ENTRY,
  BIB_STRING,   // Its fields define macros.
  BIB_BROKEN,   // Its span ends where the next entry starts.
  BIB_NOT_UTF8, // a fault of the whole file, most likely
} BibKind;

// Start with a zeroed one, reuse it, and free `fields.items`.
typedef struct {
  BibKind kind;
  Text span; // from the @ to the closing delimiter
  Text type, key;
  VECTOR(BibField) fields;
  const char *problem, *problem_at; // of a broken entry: what is wrong, and where in the source
} BibEntry;

// Start with {.source = text}.
typedef struct {
  Text source;
  size_t at;
  size_t wasted;         // bytes scanned for delimiters that never came
  size_t next_entry;     // where to go on after a broken entry, once that has been looked for
  bool met_end;          // An entry or comment was still open at the end of the source.
  size_t counted, lines; // the line breaks before that offset
} BibParser;

// False at the end. It passes over comments, @preamble and the text between entries.
bool bib_next(BibParser *parser, BibEntry *entry);
// The line of a place in the source, from 1. It is quick when places are asked for in order.
size_t bib_line(BibParser *parser, const char *place);
// The size of the start of `source` that reads the same whatever follows the source.
size_t bib_whole_size(Text source);
// Whether a line of the text starts like an entry.
bool bib_has_entry(Text source);

// Takes the next of the parts that # joins off a field's source. A string comes without its
// delimiters. False if there is none, or if it is never closed.
bool bib_take_part(Text *source, Text *part, bool *is_macro);
