// A record's parts in the shape that several formats share.
#pragma once

#include "indexer/format/record.h"

typedef struct {
  Text whole;                 // without dblp's homonym number
  Text given, family, suffix; // With no given name, it is cited whole.
  bool is_stated;             // The source says how it splits, or that it is an organization's.
} CitedName;

CitedName cited_name(const Person *person);
// What follows the names of `count` editors.
static inline Text editors_mark(size_t count) {
  return count > 1 ? TEXT(" (eds.)") : TEXT(" (ed.)");
}

// Appends a label and a text without control characters, if there is a text. The separator comes
// first, unless the line is empty.
void line_add_part(Buffer *line, const char *separator, const char *label, Text text);
// To a line that has the venue, appends the rest: " 12(2), pp. 370-387, 2024. Cited by 31".
void line_add_publication(Buffer *line, const Record *record);
// The best web address of a record, or nothing.
Text record_link(const Record *record, Arena *arena);
Text arxiv_url(Text id, Arena *arena);
// Appends the keywords with commas between them, or semicolons if one of them has a comma.
void keywords_join(const Record *record, Buffer *out);
