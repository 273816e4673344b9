// Recognizes the N-Triples and N-Quads lines that are certainly well-formed: ASCII IRIs without
// escapes, simple labels, and single spaces. serd judges all others.
#pragma once

#include "indexer/base/text.h"

typedef struct {
  Text subject, object; // as written, with brackets or quotes and a language, without a datatype
  Text predicate;       // without brackets
  bool unusual_literal; // It has escapes or non-ASCII bytes, which only serd can vouch for.
} PlainLine;

// The text must be followed by CHUNK_SLACK zeros. `line` holds an earlier line, whose subject most
// likely comes again, or is zeroed.
bool plain_line_read(const char *start, const char *end, PlainLine *line);
// The end of an IRI or a literal that is just as certain, or NULL.
const char *plain_object_end(const char *start);
// The name of a simple label that starts here with its "_:", or nothing.
Text plain_label(const char *start);

// A plain line's term without its brackets, if it is an IRI.
static inline Text plain_iri(Text term) {
  return *term.data == '<' ? (Text){term.data + 1, term.size - 2} : NO_TEXT;
}
