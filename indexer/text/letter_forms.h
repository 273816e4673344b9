// Unicode's raised, lowered and double-struck letters: ², ₂, ℝ.
#pragma once

#include "indexer/base/buffer.h"

typedef enum { FORM_SUPERSCRIPT, FORM_SUBSCRIPT, FORM_BLACKBOARD } LetterForm;

// Appends a text in that form. If one of its characters has none, appends nothing and is false.
bool letter_forms_add(Buffer *out, Text text, LetterForm form);
