// The .bbl files that BibTeX and biber write for LaTeX.
#pragma once

#include "search/verify/reference.h"

bool is_bbl(Text text);
// Appends its references, whose texts lie in `arena`.
void bbl_read(Text text, Arena *arena, References *references);
