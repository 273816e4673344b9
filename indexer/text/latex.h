// The LaTeX commands that write letters, such as \"u and \ss, for reading and for writing them.
#pragma once

#include "indexer/base/text.h"

// The combining mark that an accent command stands for, or 0; and the reverse.
int32_t latex_accent_mark(char command);
char latex_accent_command(int32_t mark);
// The letter that a command such as "ss" stands for, or 0; and the reverse, or NULL.
int32_t latex_letter(Text command);
const char *latex_letter_command(int32_t letter);
