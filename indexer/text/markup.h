// Text as a reader would see it. Results are parts of the argument or lie in `arena`.
#pragma once

#include "indexer/base/memory.h"

// Trims, and makes one space of each line break with its indentation.
Text join_lines(Text text, Arena *arena);
// Joins lines, resolves entities, and removes the tags of HTML, JATS and MathML:
// "NO<sub>2</sub> &amp; <i>Zostera</i>" gives "NO₂ & Zostera". "a < b" and "List<T>" stay.
Text markup_to_text(Text text, Arena *arena);
// The same, and TeX within it becomes text too. For titles and abstracts.
Text title_clean(Text text, Arena *arena);
