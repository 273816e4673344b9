// The LaTeX commands that write characters, such as \"u, \ss and \alpha, for reading and for
// writing them.
#pragma once

#include "indexer/base/text.h"

// The combining mark that an accent command stands for, or 0.
int32_t latex_accent_mark(char command);
// The same for all accents, also those of other font encodings, such as \horn, and for \not.
int32_t latex_mark_named(Text command);
// The command, without its backslash, or nothing.
Text latex_mark_command(int32_t mark);
// The letter that a command such as "ss" stands for, or 0; and the reverse, or NULL.
int32_t latex_letter(Text command);
const char *latex_letter_command(int32_t letter);

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): the table reads best so
  int32_t character;
  const char *command; // without its backslash
  enum {
    IN_TEXT,   // It works in running text, with no package.
    IN_MATHS,  // It works within \( \), with no package.
    READ_ONLY, // It needs a package or another font encoding, or it is a synonym.
  } home;
} LatexSymbol;

// Signs and Greek letters. NULL if there is no such command.
const LatexSymbol *latex_symbol_named(Text command);
// The command to write for a character, which is never READ_ONLY; or NULL.
const LatexSymbol *latex_symbol_for(int32_t character);
