// The pieces of TeX source: commands, groups and maths, and what the commands do.
#pragma once

#include "indexer/base/buffer.h"

typedef enum {
  TEX_UNKNOWN,
  TEX_ACCENT,      // \"u
  TEX_LETTER,      // \ss
  TEX_SYMBOL,      // \alpha
  TEX_WORD,        // prints its own name: \LaTeX, \log
  TEX_SPACE,       // \quad
  TEX_SILENT,      // prints nothing; what follows it is read as usual: \em, \textbf
  TEX_HIDE,        // prints nothing of its first argument: \label{x}, \href{address}{text}
  TEX_TEXT,        // Its argument is text, even within maths: \mbox
  TEX_MATHS,       // \ensuremath
  TEX_VERBATIM,    // \url
  TEX_QUOTE,       // \enquote
  TEX_CITE,        // \cite
  TEX_SUPERSCRIPT, // \textsuperscript
  TEX_SUBSCRIPT,   // \textsubscript
  TEX_BLACKBOARD,  // \mathbb
  TEX_FRACTION,    // \frac
  TEX_ROOT,        // \sqrt
  TEX_KERN,        // prints nothing of the length after it: \kern-.1em
} TexAction;

typedef struct {
  Text name;
  TexAction action;
  int32_t character; // of a letter or a symbol, or an accent's combining mark
} TexCommand;

// Takes a command off a text that starts with a backslash.
TexCommand tex_take_command(Text *tex);
// Takes a group off a text that starts with a brace, and returns its inside. A group that is never
// closed has all the rest.
Text tex_take_group(Text *tex, bool *closed);
// Takes what a command acts on: the inside of a group, a command, or one character.
Text tex_take_argument(Text *tex);
// If the text starts with $...$, $$...$$, \(...\) or \[...\], takes that and gives its inside.
bool tex_take_maths(Text *tex, Text *inside);
// Whether maths has more than letters and figures, which dollars around prices may also enclose.
bool tex_has_markup(Text maths);
