// Reads XML ahead of raptor, which sets no limits and does not say on which line XML is broken.
#pragma once

#include "indexer/read/chunk.h"

typedef struct XmlGuard XmlGuard;

// From now on, libxml2 loads no external entity in this process.
XmlGuard *xml_guard_new(void);
// If the document is broken or passes a limit: why, with the line, counted from 0 in the document.
const Problem *xml_guard_feed(XmlGuard *guard, Text text, bool last);
void xml_guard_free(XmlGuard *guard);
