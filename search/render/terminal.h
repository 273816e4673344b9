// Paragraphs for a terminal: wrapped at its width, with styles where it has them.
#pragma once

#include "indexer/base/buffer.h"

typedef struct {
  unsigned width; // 0 for no wrapping
  bool colour, links;
} Terminal;

// A paragraph is printable text with these bytes in it.
#define MATCH_ON "\1"
#define MATCH_OFF "\2"
#define LINK_ON "\3" // A URL follows, and LINK_TEXT ends it.
#define LINK_TEXT "\4"
#define LINK_OFF "\5"
#define TIED_SPACE "\6" // A line does not end there.

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_FAINT } Style;

// `lead` starts the first line, and as many spaces the others.
void terminal_paragraph(const Terminal *terminal, Text lead, Text paragraph, Style style,
                        Buffer *out);
// The same for a paragraph that was built in `line`, which it empties.
void terminal_end_paragraph(const Terminal *terminal, Text lead, Buffer *line, Style style,
                            Buffer *out);
// Appends a web address to a paragraph, as a link to itself.
void terminal_add_link(Buffer *line, Text url);
