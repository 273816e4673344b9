// Tells from the start of an input what it is.
#pragma once

#include "indexer/base/text.h"

bool sniff_is_rdf_xml(Text head);
// If it is a format that people mistake for RDF: what it is and what to do. Otherwise NULL.
const char *sniff_other_format(Text head);
