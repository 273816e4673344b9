// TeX to the text that it prints. Results are parts of the argument or lie in `arena`.
#pragma once

#include "indexer/base/buffer.h"

// For text that is all TeX, such as a BibTeX field. `Erd\H{o}s--{R}\'enyi in \({\mathbb{R}}^n\)`
// gives "Erdős–Rényi in ℝⁿ". White space becomes single spaces, with none at the ends.
Text tex_to_text(Text tex, Arena *arena);
// For ordinary text that may have some TeX in it, such as a title in RDF. Only maths and known
// commands change, so "US$ 5", "50%", "{a, b}", "~x" and "C:\temp" stay as they are.
Text tex_spans_to_text(Text text, Arena *arena);
