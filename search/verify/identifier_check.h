// A reference's DOI and arXiv id against the index.
#pragma once

#include "search/verify/verdict.h"

// Why the reference's DOI or arXiv id cannot be right for the record that it means, or nothing.
// `meant` may be NULL. The result lies in `arena`.
Text identifier_fault(const Shortlist *shortlist, const Candidate *meant, Part part, Arena *arena);
