// BibTeX and biblatex as an input format.
#pragma once

#include "indexer/read/format.h"

extern const Format bibtex_format;
