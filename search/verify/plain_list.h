// A list of references as pdftotext or a clipboard gives it: numbered or not, wrapped, hyphenated.
#pragma once

#include "search/verify/reference.h"

// Appends its references, whose texts lie in `arena`. Of a whole paper, it reads what follows the
// heading "References".
void plain_list_read(Text text, Arena *arena, References *references);
