// The authors of a reference in running text, in the styles that people use: "A. Brandt and Z.
// Okafor", "Brandt, A., & Okafor, Z.", "Brandt A, Okafor Z", "Brandt, Ada, and Zoe Okafor".
#pragma once

#include "search/verify/reference.h"
#include "search/verify/words.h"

// Sets the claim's names and `et_al`. The names lie in `arena`.
void name_list_read(Words words, Arena *arena, Claim *claim);
// Whether words without punctuation could be a name or two, as far as their capitals tell.
bool may_be_names(Words phrase);
// Whether a line starts as such a list does.
bool starts_with_name(Text line);
