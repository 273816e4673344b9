// dblp.xml, and a person's export from dblp, as an input format.
#pragma once

#include "indexer/read/format.h"

extern const Format dblp_xml_format;
