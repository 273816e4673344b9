// Corrects and completes a bibliography from the records that its entries surely mean.
#pragma once

#include "search/verify/verification.h"

// Fills the verification's `mended`, and lists the changed fields in each verdict.
bool mend(Verification *verification, Resources *resources, bool to_published);
