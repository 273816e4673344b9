// pdfLaTeX stops at ą, Đ, ư or 中 unless a document loads a package for them. A bibliography can
// bring defaults for these along, so that it compiles in any document.
#pragma once

#include "indexer/base/buffer.h"

// The command for a letter such as Đ, which needs the defaults; or NULL.
const char *tex_default_command(int32_t letter);
bool tex_needs_defaults(Text tex);
// Appends them as a BibTeX @preamble. What a document has defined itself stays.
void tex_write_defaults(Buffer *out);
