// One work often appears several times: as a preprint, at a conference, and in a journal.
#pragma once

#include "search/verify/shortlist.h"

// For a candidate whose venue is not the reference's. The index may show that it is after all, by
// another name, or that the reference cites a version which the index does not cover.
bool reconsider_venue(Shortlist *shortlist, Candidate *candidate);
// Sets `published` to the doc of the published version of the preprint that a candidate is cited
// as, or to NO_ID. It may add candidates, which moves them.
bool find_published(Shortlist *shortlist, size_t preprint, uint32_t *published);
