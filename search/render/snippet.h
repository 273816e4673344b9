// A hit's texts with its matches marked.
#pragma once

#include "search/pubdex.h"

typedef struct {
  const char *open, *close;    // around each match
  void (*add)(Buffer *, Text); // for the text itself
} Markup;

extern const Markup html_markup;

void html_escape(Buffer *out, Text text);
// Without matches, nothing is marked. Returns the number of marks.
size_t snippet_mark(Matches *matches, Text text, Scope scope, const Markup *markup, Buffer *out);
// Appends the part of the abstract or the keywords that has the most matches, if there is any.
bool snippet_passage(Matches *matches, const Record *record, const Markup *markup, Buffer *out);
