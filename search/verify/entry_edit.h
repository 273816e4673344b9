// Changes the fields of one entry of BibTeX or CSL-JSON, and keeps every other byte of it.
#pragma once

#include "search/verify/bibliography.h"

typedef struct {
  Text old; // a part of the source; empty where something is inserted
  Text fresh;
  size_t order;
} Edit;

typedef struct {
  BibliographySyntax syntax;
  BibEntry entry; // CSL's members stand as its fields, with their names inside the quotes.
  VECTOR(Edit) edits;
  VECTOR(BibField) added;
  Ids removed;
  Arena arena;
} EntryEdit;

// `source` is one whole entry. The caller frees the result.
EntryEdit entry_edit_of(BibliographySyntax syntax, Text source);
void entry_edit_free(EntryEdit *edit);

// A field's value as it is written, with its delimiters; empty if there is no such field.
Text entry_edit_get(const EntryEdit *edit, Text name);
// Replaces or adds a field, or removes it if the value is empty. False if nothing changes.
bool entry_edit_set(EntryEdit *edit, Text name, Text value);
// Of BibTeX.
bool entry_edit_set_type(EntryEdit *edit, Text type);
void entry_edit_write(EntryEdit *edit, Buffer *out);
